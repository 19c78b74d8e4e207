package dev.multitap.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.multitap.envelope.Envelope;
import dev.multitap.envelope.Format;
import dev.multitap.envelope.FormatSpec;
import dev.multitap.envelope.Labels;
import dev.multitap.envelope.Role;
import dev.multitap.keypad.ErrorCode;
import dev.multitap.keypad.Rejection;
import dev.multitap.text.CsvSyntax;
import dev.multitap.text.HeaderFinder;
import dev.multitap.text.TableHeader;
import dev.multitap.text.TimeFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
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
  private static final Pattern LIKE_A_TIME =
      Pattern.compile("time|stamp|\\b(?:date|ts|t|ms|millis|seconds|when)\\b");

  private final TableHeader header;
  private final Role role;
  private final Map<Role, Integer> columns;
  private final Map<String, Integer> conditionColumns = new HashMap<>();
  private final FormatSpec layout;
  private final boolean guessesTimes;
  private final List<Integer> used;
  private final boolean mayHideSender;

  /** The columns that might tell senders apart. */
  private final Map<Integer, String> unusedNames = new TreeMap<>();

  /** Throws if the table cannot be read without a guess. */
  CsvFormat(TableHeader header, Place place, FileSpec spec) throws IOException {
    FormatSpec given = spec.format();
    this.header = header;
    this.role =
        keysRoles(spec).filter(keys -> header.has(spec.field(keys))).findFirst().orElseThrow();
    this.columns = findColumns(spec, place);
    for (String field : given.conditionFields()) {
      boolean isThePress = role == Role.PRESS && given.namesPress(field) && !header.has(field);
      if (!isThePress) {
        conditionColumns.put(field, conditionColumn(field, place));
      }
    }
    Map<Role, String> fields = new EnumMap<>(given.fields());
    fields.keySet().retainAll(Set.of(role, Role.ID));
    this.layout =
        new FormatSpec(given.name(), fields, given.textField(), null, given.where(), given.ends());
    this.guessesTimes = spec.times().isUsual();
    this.used =
        Stream.concat(columns.values().stream(), conditionColumns.values().stream()).toList();
    this.mayHideSender = !columns.containsKey(Role.SENDER) && !spec.hasOneSender();
    for (int column = 0; mayHideSender && column < header.names().size(); column++) {
      String name = text(header.names(), column);
      if (!used.contains(column) && !UnusedColumns.isMeasurement(name)) {
        unusedNames.put(column, name);
      }
    }
  }

  /** Looks for a header that names a column of keys, or else one of presses. */
  static HeaderFinder headerFinder(FileSpec spec) {
    return new HeaderFinder(keysRoles(spec).map(role -> List.of(spec.field(role))).toList());
  }

  private static Stream<Role> keysRoles(FileSpec spec) {
    return Stream.of(Role.KEYS, Role.PRESS).filter(spec.format()::mayHold);
  }

  static IOException missingColumn(TableHeader header, String file, Role role, FileSpec spec) {
    return header.missing(
        file,
        spec.field(role),
        "name one with --"
            + role.groupName()
            + "-field"
            + (header.seemsUtf16() ? ". If the file is in UTF-16, say so with --encoding" : ""));
  }

  /** The column of each role that has one. */
  private Map<Role, Integer> findColumns(FileSpec spec, Place place) throws IOException {
    Map<Role, Integer> found = new EnumMap<>(Role.class);
    for (Role wanted : List.of(role, Role.DIALECT, Role.SENDER, Role.TIME)) {
      if (wanted == Role.SENDER && spec.hasOneSender()) {
        continue;
      }
      Integer column = header.column(spec.field(wanted), place.toString());
      if (column != null) {
        found.put(wanted, column);
      } else if (spec.named().contains(wanted)
          || (wanted == Role.TIME && role == Role.PRESS && seemsTimed(found.values()))) {
        throw missingColumn(header, place.file(), wanted, spec);
      }
    }
    return found;
  }

  /** Presses read without their times would run together. */
  private boolean seemsTimed(Collection<Integer> taken) {
    return header.others(taken).stream()
        .anyMatch(name -> LIKE_A_TIME.matcher(TableHeader.fold(name)).find());
  }

  private int conditionColumn(String name, Place place) throws IOException {
    Integer column = header.column(name, place.toString());
    if (column == null) {
      throw header.missing(place.file(), name, "check --where, --end and --id-field");
    }
    return column;
  }

  /** The format that the flags describe, narrowed to what the header shows: messages or presses. */
  FormatSpec layout() {
    return layout;
  }

  /** The labels that have a column. */
  Set<Role> labelRoles() {
    return Stream.of(Role.SENDER, Role.TIME, Role.ID)
        .filter(label -> columns.containsKey(label) || layout.fields().containsKey(label))
        .collect(Collectors.toSet());
  }

  /** Null unless the rows are presses with times, and no flag or other column bears on them. */
  @Nullable PlainPresses plainPresses(TimeFormat times) {
    Integer time = columns.get(Role.TIME);
    return role != Role.PRESS
            || time == null
            || columns.containsKey(Role.DIALECT)
            || !layout.conditionFields().isEmpty()
            || !unusedNames.isEmpty()
        ? null
        : new PlainPresses(
            header.syntax().separator(),
            header.names().size(),
            requireNonNull(columns.get(role)),
            time,
            columns.getOrDefault(Role.SENDER, -1),
            times);
  }

  /** What comes before the rows. */
  Optional<Row> opening(String file) {
    if (role == Role.KEYS) {
      return Optional.ofNullable(layout.textField()).map(field -> new Row.Heading(heading(field)));
    }
    String unused = header.list(used);
    return !mayHideSender || unused.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Row.Remark(
                file
                    + ": all presses are taken as one sender's; if "
                    + unused
                    + " tells senders apart, name it with --sender-field."));
  }

  /** The header with the columns of the results, which take no name that the table has. */
  private byte[] heading(String textField) {
    List<String> all = new ArrayList<>(header.names());
    for (String name : List.of(textField, "error")) {
      String free = header.has(name) ? "multitap." + name : name;
      all.add(new String(free.getBytes(UTF_8), ISO_8859_1));
    }
    return header.syntax().write(all).getBytes(ISO_8859_1);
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
    return header.surplus(cells).isEmpty()
        ? layout.select(
            find(cells, labels),
            field ->
                conditionColumns.containsKey(field)
                    ? text(cells, conditionColumns.get(field))
                    : null)
        : new Envelope.Faulty(TOO_MANY_CELLS, labels);
  }

  byte[] unusedColumns(byte[] row) {
    Map<String, String> unused = new LinkedHashMap<>();
    if (!unusedNames.isEmpty()) {
      List<String> cells = header.syntax().read(new String(row, ISO_8859_1)).values();
      unusedNames.forEach((column, name) -> unused.put(name, text(cells, column)));
    }
    return UnusedColumns.pack(unused);
  }

  private Envelope find(List<String> cells, Labels labels) {
    String cell = cell(cells, columns.get(role));
    String keys = TableHeader.text(cell);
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
    all.addAll(header.surplus(cells));
    return header.syntax().write(all).getBytes(ISO_8859_1);
  }

  private static String text(List<String> cells, @Nullable Integer column) {
    return TableHeader.text(cell(cells, column));
  }

  private static String cell(List<String> cells, @Nullable Integer column) {
    return column != null && column < cells.size() ? cells.get(column) : "";
  }
}
