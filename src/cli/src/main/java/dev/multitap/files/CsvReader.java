package dev.multitap.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.multitap.envelope.Role;
import dev.multitap.text.CsvSyntax;
import dev.multitap.text.CsvSyntax.State;
import dev.multitap.text.HeaderFinder;
import dev.multitap.text.TableHeader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** CSV as spreadsheets save it. This finds the header, and the lines that make each row. */
final class CsvReader {
  private static final int MAX_ROW_LINES = 1000;

  private record Table(TableHeader header, CsvFormat format, RowParser parser) {}

  private final String file;
  private final ReadSettings settings;
  private final FileSpec spec;
  private final HeaderFinder finder;

  /** The lines of a row whose quote is still open. */
  private final List<Line> held = new ArrayList<>();

  private int heldBytes;
  private final List<Batch> batches = new ArrayList<>();
  private List<Line> rows = new ArrayList<>();
  private @Nullable Table table;
  private boolean hasRows;

  CsvReader(String file, ReadSettings settings) {
    this.file = file;
    this.settings = settings;
    this.spec = settings.spec();
    this.finder = CsvFormat.headerFinder(spec);
  }

  /** Takes the blocks in their order. */
  List<Batch> read(Block block) throws IOException {
    for (Line line : block) {
      if (!(held.isEmpty() && takeHeader(line)) && table != null) {
        add(table, line);
      }
    }
    return take();
  }

  /** The rows that were waiting for more lines when the file ended. */
  List<Batch> finish() throws IOException {
    if (table != null) {
      start(table);
      release(table);
    }
    refuseTitles();
    return take();
  }

  boolean isInQuotes() {
    return !held.isEmpty();
  }

  private List<Batch> take() {
    endBatch();
    List<Batch> taken = List.copyOf(batches);
    batches.clear();
    return taken;
  }

  private void endBatch() {
    if (table != null && !rows.isEmpty()) {
      batches.add(new Batch.Lines(rows, table.parser));
      rows = new ArrayList<>();
    }
  }

  private static String text(Line line) {
    return new String(line.bytes(), ISO_8859_1);
  }

  private boolean takeHeader(Line line) throws IOException {
    TableHeader header =
        line.bytes().length > FileSpec.MAX_ROW_BYTES ? null : finder.take(line.bytes(), hasRows);
    if (header == null) {
      if (finder.hasGivenUp()) {
        refuseTitles();
      }
      return false;
    }
    CsvFormat format = new CsvFormat(header, line.place(), spec);
    endBatch();
    hasRows = hasRows && table != null && header.hasOrderOf(table.header);
    table =
        new Table(
            header,
            format,
            new RowParser(settings, file, format.layout(), format, format.labelRoles()));
    return true;
  }

  private void refuseTitles() throws IOException {
    TableHeader nearest = finder.nearestMiss();
    if (nearest != null) {
      Role keys = spec.format().mayHold(Role.KEYS) ? Role.KEYS : Role.PRESS;
      throw CsvFormat.missingColumn(nearest, file, keys, spec);
    }
  }

  private void add(Table table, Line line) {
    CsvSyntax syntax = table.header.syntax();
    if (held.isEmpty()) {
      if (line.bytes().length <= FileSpec.MAX_ROW_BYTES && syntax.endsInQuotes(line.bytes())) {
        held.add(line);
        heldBytes = line.bytes().length;
      } else {
        addRow(table, line);
      }
      return;
    }
    held.add(line);
    heldBytes += line.bytes().length + 1;
    if (heldBytes > FileSpec.MAX_ROW_BYTES || held.size() > MAX_ROW_LINES) {
      release(table);
      // This line continues a quoted cell, so a quote is put in front to parse it alone.
    } else if (syntax.read('"' + text(line)).state() != State.IN_QUOTES) {
      String row = held.stream().map(CsvReader::text).collect(Collectors.joining("\n"));
      if (syntax.read(row).state() == State.WHOLE) {
        addRow(table, new Line(held.get(0).place(), row.getBytes(ISO_8859_1)));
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
    if (!table.header.syntax().isBlank(line.bytes())) {
      start(table);
      rows.add(line);
    }
  }

  private void start(Table table) {
    if (!hasRows) {
      hasRows = true;
      table.format.opening(file).map(Batch::of).ifPresent(batches::add);
    }
  }
}
