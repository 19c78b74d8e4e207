package dev.multitap.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.multitap.envelope.DialectChoice;
import dev.multitap.files.CsvSyntax.State;
import dev.multitap.text.Blanks;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** CSV as spreadsheets save it. This finds the header, and the lines that make each row. */
final class CsvReader {
  private static final int MAX_TITLE_LINES = 100;
  private static final int MAX_ROW_LINES = 1000;

  private record Line(Place place, byte[] bytes) {
    String text() {
      return new String(bytes, ISO_8859_1);
    }

    String textWithoutMark() {
      return text().substring(Blanks.markLength(bytes));
    }
  }

  private record Table(CsvHeader header, CsvFormat format, RowParser parser) {}

  private final String file;
  private final FileSpec spec;
  private final DialectChoice choice;

  /** The lines of a row whose quote is still open. */
  private final List<Line> held = new ArrayList<>();

  private int heldBytes;
  private List<Supplier<Row>> rows = new ArrayList<>();
  private @Nullable CsvHeader widestTitle;
  private @Nullable Table table;
  private boolean hasRows;

  CsvReader(String file, FileSpec spec, DialectChoice choice) {
    this.file = file;
    this.spec = spec;
    this.choice = choice;
  }

  /** Takes the blocks in their order. */
  Batch read(Block block) throws IOException {
    for (int i = 0; i < block.lineCount(); i++) {
      Line line = new Line(block.place(i), block.line(i));
      if (!(held.isEmpty() && takeHeader(line)) && table != null) {
        add(table, line);
      }
    }
    return take();
  }

  /** The rows that were waiting for more lines when the file ended. */
  Batch finish() throws IOException {
    if (table != null) {
      start(table);
      if (!held.isEmpty()) {
        rows.add(Row.Unfinished::new);
      }
      release(table);
    } else if (widestTitle != null) {
      throw widestTitle.missingKeys(file, spec);
    }
    return take();
  }

  private Batch take() {
    List<Supplier<Row>> taken = rows;
    rows = new ArrayList<>();
    return new Batch(() -> taken.stream().map(Supplier::get).toList(), null);
  }

  private boolean takeHeader(Line line) throws IOException {
    // Files that were joined with cat have their header again, and each may start with a mark.
    boolean again = table != null && table.header.mayBe(line.bytes);
    // A title may itself say "Keys", so a lone name yields to a header that follows it.
    boolean searching = table == null || (!hasRows && table.header.namedCount() == 1);
    if (!(again || searching) || line.bytes.length > FileSpec.MAX_ROW_BYTES) {
      return false;
    }
    String text = line.textWithoutMark();
    CsvHeader header = CsvHeader.namingKeys(text, spec).orElse(null);
    if (header != null && (table == null || searching || header.hasNamesOf(table.header))) {
      CsvFormat format = new CsvFormat(header, line.place, spec);
      hasRows = hasRows && table != null && header.hasOrderOf(table.header);
      table =
          new Table(
              header,
              format,
              new RowParser(spec, format.layout(), format, choice, format.labelRoles()));
      return true;
    }
    if (table == null) {
      CsvHeader title = CsvHeader.widest(text);
      if (title.namedCount() > (widestTitle == null ? 0 : widestTitle.namedCount())) {
        widestTitle = title;
      }
      if (line.place.line() > MAX_TITLE_LINES && widestTitle != null) {
        throw widestTitle.missingKeys(file, spec);
      }
    }
    return false;
  }

  private void add(Table table, Line line) {
    CsvSyntax syntax = table.header.syntax();
    if (held.isEmpty()) {
      if (line.bytes.length <= FileSpec.MAX_ROW_BYTES && syntax.endsInQuotes(line.bytes)) {
        held.add(line);
        heldBytes = line.bytes.length;
      } else {
        addRow(table, line);
      }
      return;
    }
    held.add(line);
    heldBytes += line.bytes.length + 1;
    if (heldBytes > FileSpec.MAX_ROW_BYTES || held.size() > MAX_ROW_LINES) {
      release(table);
      // The line starts within quotes, so it is read after one.
    } else if (syntax.read('"' + line.text()).state() != State.IN_QUOTES) {
      String row = held.stream().map(Line::text).collect(Collectors.joining("\n"));
      if (syntax.read(row).state() == State.WHOLE) {
        addRow(table, new Line(held.get(0).place, row.getBytes(ISO_8859_1)));
        held.clear();
      }
      release(table);
    }
  }

  /** Gives up on an open quote, and reads each line that it took in as a row of its own. */
  private void release(Table table) {
    held.forEach(line -> addRow(table, line));
    held.clear();
  }

  private void addRow(Table table, Line line) {
    if (!table.header.syntax().isBlank(line.bytes)) {
      start(table);
      rows.add(() -> table.parser.parse(line.place, line.bytes));
    }
  }

  private void start(Table table) {
    if (!hasRows) {
      hasRows = true;
      table.format.opening(file).ifPresent(row -> rows.add(() -> row));
    }
  }
}
