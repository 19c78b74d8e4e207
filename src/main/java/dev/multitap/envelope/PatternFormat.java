package dev.multitap.envelope;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.multitap.keypad.Rejection;
import java.util.Arrays;

/** A line in which a pattern finds the keys. Conditions see the pattern's named groups. */
final class PatternFormat implements Format {
  private final FormatSpec spec;
  private final LinePattern pattern;

  PatternFormat(FormatSpec spec, LinePattern pattern) {
    spec.requireConditionsOn(pattern.groupNames());
    this.spec = spec;
    this.pattern = pattern;
  }

  @Override
  public Envelope open(byte[] value, HeaderLookup headers) {
    LinePattern.Match match = pattern.match(value);
    return match.groups() == null
        ? match.envelope()
        : spec.select(match.envelope(), match.groups());
  }

  @Override
  public byte[] withError(byte[] row, long line, Rejection rejection) {
    return row;
  }

  /** No row holds a line feed, so one in the keys' place shows where they start. */
  @Override
  public Rejection locate(byte[] row, Envelope.Opened envelope, Rejection rejection) {
    String before =
        new String(row, 0, Arrays.mismatch(row, envelope.seal(new byte[] {'\n'})), UTF_8);
    int column = before.codePointCount(0, before.length()) + rejection.column();
    return new Rejection(rejection.code(), rejection.message(), 1, column);
  }
}
