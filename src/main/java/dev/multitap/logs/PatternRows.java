package dev.multitap.logs;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.multitap.keypad.Rejection;
import dev.multitap.logs.Row.Labels;
import dev.multitap.logs.Row.Place;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The lines of a log, some of which a pattern matches. */
final class PatternRows implements RowReader {
  private final String marker;
  private final List<LinePattern> patterns;
  private final Map<String, String> keyNames;
  private final RowMaker maker;
  private @Nullable Role role;

  PatternRows(LinePattern pattern, RowMaker maker) {
    this("", List.of(pattern), Map.of(), maker);
  }

  PatternRows(
      String marker, List<LinePattern> patterns, Map<String, String> keyNames, RowMaker maker) {
    this.marker = marker;
    this.patterns = patterns;
    this.keyNames = keyNames;
    this.maker = maker;
  }

  @Override
  public @Nullable Role role() {
    return role;
  }

  @Override
  public Batch read(Block block) {
    if (role != null) {
      return new Batch(() -> rows(block), null);
    }
    List<Row> rows = rows(block);
    if (!rows.stream().allMatch(Row.Unmatched.class::isInstance)) {
      role = patterns.get(0).keysRole();
    }
    return Batch.of(rows);
  }

  private List<Row> rows(Block block) {
    return IntStream.range(0, block.lineCount())
        .mapToObj(i -> row(block.place(i), block.line(i)))
        .toList();
  }

  private Row row(Place place, byte[] line) {
    if (line.length > Layout.MAX_ROW_BYTES) {
      return new Row.Fault(place, RowMaker.tooLarge(Layout.MAX_ROW_BYTES), Labels.NONE, Frame.NONE);
    }
    if (marker.isEmpty() || new String(line, ISO_8859_1).contains(marker)) {
      for (LinePattern pattern : patterns) {
        if (pattern.open(line) instanceof Envelope.Opened found) {
          return maker.make(place, renamed(found), line, new Line(line, found));
        }
      }
    }
    return new Row.Unmatched(patterns.get(0).keysRole() == Role.KEYS ? line : null);
  }

  private Envelope.Opened renamed(Envelope.Opened found) {
    String name =
        keyNames.isEmpty()
            ? null
            : keyNames.get(new String(found.keys(), UTF_8).toLowerCase(Locale.ROOT));
    return name == null
        ? found
        : new Envelope.Opened(found.role(), name.getBytes(UTF_8), found.labels(), found.sealer());
  }

  private record Line(byte[] line, Envelope.Opened found) implements Frame {
    @Override
    public byte[] withText(byte[] text) {
      return found.seal(text);
    }

    @Override
    public byte[] withError(Rejection rejection) {
      return line;
    }

    /** No line holds a line feed, so one in the keys' place shows where they start. */
    @Override
    public Rejection locate(Rejection rejection) {
      String before =
          new String(line, 0, Arrays.mismatch(line, withText(new byte[] {'\n'})), UTF_8);
      int column = before.codePointCount(0, before.length()) + rejection.column();
      return new Rejection(rejection.code(), rejection.message(), 1, column);
    }
  }
}
