package dev.multitap.logs;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.multitap.keypad.ErrorCode;
import dev.multitap.keypad.Rejection;
import dev.multitap.logs.Row.Labels;
import dev.multitap.logs.Row.Place;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A table whose header is known. It makes rows of cells, and puts results beside them. */
final class CsvTable {
  final CsvHeader header;
  final Role role;

  private final Map<Role, Integer> columns;
  private final RowMaker maker;
  private final boolean guessesTimes;

  CsvTable(CsvHeader header, Role role, Place place, Layout layout, RowMaker maker)
      throws IOException {
    this.header = header;
    this.role = role;
    this.columns = header.columns(role, layout, place);
    this.maker = maker;
    this.guessesTimes = layout.timeFormat() == null && maker.readsLabels(role);
  }

  /** What comes before the rows. The text field is null where the table is not printed again. */
  List<Row> opening(String file, @Nullable String textField) {
    if (role == Role.KEYS) {
      return textField == null
          ? List.of()
          : List.of(new Row.Heading(header.extended(textField).getBytes(ISO_8859_1)));
    }
    String unused = header.list(columns);
    return columns.containsKey(Role.SENDER) || unused.isEmpty()
        ? List.of()
        : List.of(
            new Row.Remark(
                file
                    + ": all presses are taken as one sender's; if "
                    + unused
                    + " tells senders apart, name it with --sender-field."));
  }

  Row row(Place place, String source, List<String> cells) {
    Map<Role, String> labels = new EnumMap<>(Role.class);
    columns.forEach((label, column) -> labels.put(label, CsvHeader.text(cell(cells, column))));
    String keys = requireNonNull(labels.remove(role));
    byte[] bytes =
        role == Role.KEYS
            ? cell(cells, requireNonNull(columns.get(role))).getBytes(ISO_8859_1)
            : Spreadsheets.press(keys).getBytes(UTF_8);
    Row row =
        maker.make(
            place,
            new Envelope.Opened(role, bytes, labels, UnaryOperator.identity()),
            source.getBytes(ISO_8859_1),
            new Line(header, cells));
    Rejection fault = check(cells, keys, labels.get(Role.TIME));
    return fault != null && row instanceof Row.Message message
        ? new Row.Fault(place, fault, message.labels(), message.frame())
        : row;
  }

  /** A line that could not be split is printed again as one cell. */
  Row fault(Place place, String line, Rejection rejection) {
    return new Row.Fault(place, rejection, Labels.NONE, new Line(header, List.of(line)));
  }

  private @Nullable Rejection check(List<String> cells, String keys, @Nullable String time) {
    if (!surplus(header, cells).isEmpty()) {
      return new Rejection(
          ErrorCode.BAD_SYNTAX,
          "The row has more cells than the header; put quotes around a cell that holds the"
              + " separator.");
    }
    if (keys.isEmpty()) {
      return new Rejection(ErrorCode.EMPTY_MESSAGE, "The row has no keys.");
    }
    Rejection number = role == Role.KEYS ? Spreadsheets.checkKeys(keys) : null;
    return number == null && guessesTimes && time != null ? Spreadsheets.checkTime(time) : number;
  }

  private static String cell(List<String> cells, int column) {
    return column < cells.size() ? cells.get(column) : "";
  }

  /** The cells beyond the header, unless they are all blank. */
  private static List<String> surplus(CsvHeader header, List<String> cells) {
    List<String> rest = cells.subList(Math.min(header.names().size(), cells.size()), cells.size());
    return rest.isEmpty() || rest.stream().allMatch(String::isBlank) ? List.of() : rest;
  }

  private record Line(CsvHeader header, List<String> cells) implements Frame {
    @Override
    public byte[] withText(byte[] text) {
      return with(Spreadsheets.asText(new String(text, ISO_8859_1)), "");
    }

    @Override
    public byte[] withError(Rejection rejection) {
      String error = rejection.code() + ": " + rejection.message();
      return with("", new String(error.getBytes(UTF_8), ISO_8859_1));
    }

    private byte[] with(String text, String error) {
      List<String> all = new ArrayList<>(header.names().size() + 2);
      for (int column = 0; column < header.names().size(); column++) {
        all.add(cell(cells, column));
      }
      all.add(text);
      all.add(error);
      all.addAll(surplus(header, cells));
      return header.syntax().write(all).getBytes(ISO_8859_1);
    }
  }
}
