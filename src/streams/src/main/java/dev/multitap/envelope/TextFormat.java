package dev.multitap.envelope;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.multitap.keypad.Rejection;
import java.util.Arrays;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Bare keys, or a line in which a pattern finds them. Conditions see the pattern's named groups or,
 * with no pattern, the whole value as the field of the keys.
 */
final class TextFormat implements Format {
  private final FormatSpec spec;
  private final @Nullable LinePattern pattern;
  private final Role role;

  TextFormat(FormatSpec spec) {
    this.spec = spec;
    this.pattern = spec.pattern();
    this.role = spec.mayHold(Role.KEYS) ? Role.KEYS : Role.PRESS;
    spec.requireConditionsOn(pattern == null ? Set.of(spec.keysField()) : pattern.groupNames());
  }

  @Override
  public Envelope open(byte[] value, HeaderLookup headers) {
    if (pattern == null) {
      return spec.select(
          new Envelope.Opened(role, value, Labels.NONE), field -> new String(value, UTF_8));
    }
    return pattern.open(
        value,
        match ->
            match.groups() == null
                ? match.envelope()
                : spec.select(match.envelope(), match.groups()));
  }

  @Override
  public byte @Nullable [] withError(byte[] row, long line, Rejection rejection) {
    return pattern == null ? null : row;
  }

  /**
   * Adds the keys' offset in the row to the column. To find that offset, it writes a line feed in
   * place of the keys, which no row holds, and sees where the two rows first differ.
   */
  @Override
  public Rejection locate(byte[] row, Envelope.Opened envelope, Rejection rejection) {
    if (pattern == null) {
      return rejection;
    }
    String before =
        new String(row, 0, Arrays.mismatch(row, envelope.withText(new byte[] {'\n'})), UTF_8);
    int column = before.codePointCount(0, before.length()) + rejection.column();
    return new Rejection(rejection.code(), rejection.message(), 1, column);
  }
}
