package dev.multitap.logs;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.multitap.keypad.ErrorCode;
import dev.multitap.keypad.Rejection;
import dev.multitap.logs.CsvSyntax.Cells;
import dev.multitap.logs.CsvSyntax.State;
import dev.multitap.logs.Row.Place;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** CSV as spreadsheets save it. This finds the header, and the lines that make each row. */
final class CsvRows implements RowReader {
  private static final int MAX_TITLE_LINES = 100;
  private static final int MAX_ROW_LINES = 1000;
  private static final Rejection BAD_QUOTES =
      new Rejection(
          ErrorCode.BAD_SYNTAX,
          "A quote is not closed at the end of its cell; close it, and double any quote within.");

  private record Line(Place place, String text) {}

  private final String file;
  private final Layout layout;
  private final RowMaker maker;
  private final @Nullable String textField;

  /** The lines of a row whose quote is still open. */
  private final List<Line> held = new ArrayList<>();

  private int heldBytes;
  private List<Row> rows = new ArrayList<>();
  private @Nullable CsvHeader widestTitle;
  private @Nullable CsvTable table;
  private boolean opened;

  /** The text field is null where the rows are not printed again. */
  CsvRows(String file, Layout layout, RowMaker maker, @Nullable String textField) {
    this.file = file;
    this.layout = layout;
    this.maker = maker;
    this.textField = textField;
  }

  @Override
  public @Nullable Role role() {
    return table == null ? null : table.role;
  }

  @Override
  public Batch read(Block block) throws IOException {
    rows = new ArrayList<>(block.lineCount());
    for (int i = 0; i < block.lineCount(); i++) {
      Line line = new Line(block.place(i), new String(block.line(i), ISO_8859_1));
      if ((opened || !takeHeader(line)) && table != null) {
        add(table, line);
      }
    }
    return Batch.of(rows);
  }

  @Override
  public boolean isMidRow() {
    return !held.isEmpty();
  }

  @Override
  public List<Row> finish() throws IOException {
    rows = new ArrayList<>();
    if (table != null) {
      open(table);
      release(table);
    } else if (widestTitle != null) {
      throw widestTitle.missing(file, layout.keysRoles().get(0), layout);
    }
    return rows;
  }

  /** A title may itself say "Keys", so a lone name yields to a header that follows it. */
  private boolean takeHeader(Line line) throws IOException {
    if (line.text.length() > Layout.MAX_ROW_BYTES) {
      return false;
    }
    for (Role role : layout.keysRoles()) {
      CsvHeader header = CsvHeader.naming(role, line.text, layout).orElse(null);
      if (header != null && (table == null || table.header.namedCount() == 1)) {
        table = new CsvTable(header, role, line.place, layout, maker);
        return true;
      }
    }
    if (table == null) {
      CsvHeader title = CsvHeader.widest(line.text);
      if (title.namedCount() > (widestTitle == null ? 0 : widestTitle.namedCount())) {
        widestTitle = title;
      }
      if (line.place.line() > MAX_TITLE_LINES && widestTitle != null) {
        throw widestTitle.missing(file, layout.keysRoles().get(0), layout);
      }
    }
    return false;
  }

  private void add(CsvTable table, Line line) {
    if (held.isEmpty()) {
      addAlone(table, line, true);
      return;
    }
    held.add(line);
    heldBytes += line.text.length() + 1;
    if (heldBytes > Layout.MAX_ROW_BYTES || held.size() > MAX_ROW_LINES) {
      release(table);
      return;
    }
    CsvSyntax syntax = table.header.syntax();
    // The line starts within quotes, so it is read after one.
    State state = syntax.read('"' + line.text).state();
    if (state != State.IN_QUOTES) {
      String row = held.stream().map(Line::text).collect(Collectors.joining("\n"));
      Cells cells = syntax.read(row);
      if (cells.state() == State.WHOLE) {
        addWhole(table, new Line(held.get(0).place, row), cells.values());
        held.clear();
      }
      release(table);
    }
  }

  /** Gives up on an open quote, and reads each line that it took in as a row of its own. */
  private void release(CsvTable table) {
    held.forEach(line -> addAlone(table, line, false));
    held.clear();
  }

  private void addAlone(CsvTable table, Line line, boolean mayGoOn) {
    if (line.text.length() > Layout.MAX_ROW_BYTES) {
      open(table);
      rows.add(table.fault(line.place, "", RowMaker.tooLarge(Layout.MAX_ROW_BYTES)));
      return;
    }
    Cells cells = table.header.syntax().read(line.text);
    if (cells.state() == State.WHOLE) {
      addWhole(table, line, cells.values());
      return;
    }
    open(table);
    if (cells.state() == State.IN_QUOTES && mayGoOn) {
      held.add(line);
      heldBytes = line.text.length();
    } else {
      rows.add(table.fault(line.place, line.text, BAD_QUOTES));
    }
  }

  /** Files that were joined with cat have their header again. */
  private void addWhole(CsvTable table, Line line, List<String> cells) {
    if (!isBlank(cells) && !cells.equals(table.header.names())) {
      open(table);
      rows.add(table.row(line.place, line.text, cells));
    }
  }

  private void open(CsvTable table) {
    if (!opened) {
      opened = true;
      rows.addAll(table.opening(file, textField));
    }
  }

  private static boolean isBlank(List<String> cells) {
    for (String cell : cells) {
      if (!CsvHeader.text(cell).isEmpty()) {
        return false;
      }
    }
    return true;
  }
}
