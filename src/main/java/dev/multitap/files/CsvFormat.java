package dev.multitap.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.multitap.envelope.Envelope;
import dev.multitap.envelope.Format;
import dev.multitap.envelope.FormatSpec;
import dev.multitap.envelope.Labels;
import dev.multitap.envelope.Role;
import dev.multitap.keypad.ErrorCode;
import dev.multitap.keypad.Rejection;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of a table whose header is known. A result goes into two more columns. */
final class CsvFormat implements Format {
  private static final Rejection BAD_QUOTES =
      new Rejection(
          ErrorCode.BAD_SYNTAX,
          "A quote is not closed at the end of its cell; close it, and double any quote within.");
  private static final Rejection TOO_MANY_CELLS =
      new Rejection(
          ErrorCode.BAD_SYNTAX,
          "The row has more cells than the header; put quotes around a cell that holds the"
              + " separator.");
  private static final Rejection NO_KEYS =
      new Rejection(ErrorCode.EMPTY_MESSAGE, "The row has no keys.");

  private final CsvHeader header;
  private final Role role;
  private final Map<Role, Integer> columns;
  private final Map<String, Integer> conditionColumns = new HashMap<>();
  private final FormatSpec layout;
  private final boolean guessesTimes;

  /** Throws if the table cannot be read without a guess. */
  CsvFormat(CsvHeader header, Place place, FileSpec spec) throws IOException {
    FormatSpec given = spec.format();
    this.header = header;
    this.role = header.keysRole(spec).orElseThrow();
    this.columns = header.columns(role, spec, place);
    for (String field : given.conditionFields()) {
      conditionColumns.put(field, header.conditionColumn(field, place));
    }
    this.layout =
        new FormatSpec(
            given.name(),
            Map.of(role, spec.field(role)),
            given.textField(),
            null,
            given.where(),
            given.ends());
    this.guessesTimes = spec.times().isUsual();
  }

  /** The flags' description, now that it is known whether the rows are messages or presses. */
  FormatSpec layout() {
    return layout;
  }

  /** The labels that have a column. */
  Set<Role> labelRoles() {
    return Stream.of(Role.SENDER, Role.TIME)
        .filter(columns::containsKey)
        .collect(Collectors.toSet());
  }

  /** What comes before the rows. */
  Optional<Row> opening(String file) {
    if (role == Role.KEYS) {
      return Optional.ofNullable(layout.textField())
          .map(field -> new Row.Heading(header.extended(field).getBytes(ISO_8859_1)));
    }
    String unused =
        header.list(
            Stream.concat(columns.values().stream(), conditionColumns.values().stream()).toList());
    return columns.containsKey(Role.SENDER) || unused.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Row.Remark(
                file
                    + ": all presses are taken as one sender's; if "
                    + unused
                    + " tells senders apart, name it with --sender-field."));
  }

  @Override
  public Envelope open(byte[] row, HeaderLookup headers) {
    CsvSyntax.Cells split = header.syntax().read(new String(row, ISO_8859_1));
    if (split.state() != CsvSyntax.State.WHOLE) {
      return new Envelope.Faulty(BAD_QUOTES, Labels.NONE);
    }
    List<String> cells = split.values();
    String time = text(cells, columns.get(Role.TIME));
    Rejection days = guessesTimes ? Spreadsheets.checkTime(time) : null;
    Labels labels =
        new Labels(
            text(cells, columns.get(Role.DIALECT)),
            text(cells, columns.get(Role.SENDER)),
            time,
            days == null ? Map.of() : Map.of(Role.TIME, days));
    // The cells of such a row may lie under the wrong names, so no condition can be trusted.
    return surplus(cells).isEmpty()
        ? layout.select(find(cells, labels), field -> text(cells, conditionColumns.get(field)))
        : new Envelope.Faulty(TOO_MANY_CELLS, labels);
  }

  private Envelope find(List<String> cells, Labels labels) {
    String cell = cell(cells, columns.get(role));
    String keys = CsvHeader.text(cell);
    Rejection fault =
        keys.isEmpty() ? NO_KEYS : role == Role.KEYS ? Spreadsheets.checkKeys(keys) : null;
    if (fault != null) {
      return new Envelope.Faulty(fault, labels);
    }
    return role == Role.PRESS
        ? new Envelope.Opened(role, Spreadsheets.press(keys).getBytes(UTF_8), labels)
        : new Envelope.Opened(
            role,
            cell.getBytes(ISO_8859_1),
            labels,
            text -> with(cells, Spreadsheets.asText(new String(text, ISO_8859_1)), ""));
  }

  /** A row that cannot be split is printed again as one cell. */
  @Override
  public byte[] withError(byte[] row, long line, Rejection rejection) {
    String whole = new String(row, ISO_8859_1);
    CsvSyntax.Cells split = header.syntax().read(whole);
    String error = rejection.code() + ": " + rejection.message();
    return with(
        split.state() == CsvSyntax.State.WHOLE ? split.values() : List.of(whole),
        "",
        new String(error.getBytes(UTF_8), ISO_8859_1));
  }

  private byte[] with(List<String> cells, String text, String error) {
    List<String> all = new ArrayList<>(header.names().size() + 2);
    for (int column = 0; column < header.names().size(); column++) {
      all.add(cell(cells, column));
    }
    all.add(text);
    all.add(error);
    all.addAll(surplus(cells));
    return header.syntax().write(all).getBytes(ISO_8859_1);
  }

  private static String text(List<String> cells, @Nullable Integer column) {
    return CsvHeader.text(cell(cells, column));
  }

  private static String cell(List<String> cells, @Nullable Integer column) {
    return column != null && column < cells.size() ? cells.get(column) : "";
  }

  /** The cells beyond the header, unless they are all blank. */
  private List<String> surplus(List<String> cells) {
    if (cells.size() <= header.names().size()) {
      return List.of();
    }
    List<String> rest = cells.subList(header.names().size(), cells.size());
    return rest.stream().allMatch(String::isBlank) ? List.of() : rest;
  }
}
