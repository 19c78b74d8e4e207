package dev.multitap.logs;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.Reader;
import java.util.Iterator;
import java.util.List;
import org.apache.commons.io.output.StringBuilderWriter;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes one row at a time, so that a fault in one cannot swallow the rows after it. One
 * thread may read, and any may write. A parser or a writer costs more than a row, so both are kept.
 */
final class CsvSyntax {
  static final String SEPARATORS = ",;\t";

  enum State {
    WHOLE,
    IN_QUOTES,
    MALFORMED
  }

  /** A row's cells, of which there are none unless it is whole. */
  record Cells(State state, List<String> values) {}

  private record Output(StringBuilder row, CsvWriter writer) {}

  private final char separator;
  private final Feed feed = new Feed();

  @SuppressWarnings("ThreadLocalUsage") // The separator differs from file to file.
  private final ThreadLocal<Output> outputs = ThreadLocal.withInitial(this::newOutput);

  private @Nullable Iterator<CsvRecord> parser;

  CsvSyntax(char separator) {
    this.separator = separator;
  }

  Cells read(String row) {
    // The added separator makes an empty last cell, unless an open quote takes it in.
    feed.offer(row + separator + '\n');
    Iterator<CsvRecord> current = parser == null ? newParser() : parser;
    parser = null;
    try {
      List<String> cells = current.next().getFields();
      if (!cells.get(cells.size() - 1).isEmpty()) {
        return new Cells(State.IN_QUOTES, List.of());
      }
      parser = current;
      return new Cells(State.WHOLE, cells.subList(0, cells.size() - 1));
    } catch (CsvParseException e) {
      return new Cells(State.MALFORMED, List.of());
    }
  }

  /** A row without its line end. */
  String write(List<String> cells) {
    Output output = outputs.get();
    output.row.setLength(0);
    output.writer.writeRecord(cells);
    return output.row.substring(0, output.row.length() - 1);
  }

  private Iterator<CsvRecord> newParser() {
    return CsvReader.builder()
        .fieldSeparator(separator)
        .trimWhitespacesAroundQuotes(true)
        .skipEmptyLines(false)
        .allowExtraFields(true)
        .allowMissingFields(true)
        .ofCsvRecord(feed)
        .iterator();
  }

  private Output newOutput() {
    StringBuilder row = new StringBuilder();
    return new Output(
        row,
        CsvWriter.builder()
            .fieldSeparator(separator)
            .lineDelimiter(LineDelimiter.LF)
            .bufferSize(0)
            .build(new StringBuilderWriter(row)));
  }

  /** Gives the parser one row, and then the end of its input. */
  private static final class Feed extends Reader {
    private String text = "";
    private int position;

    void offer(String row) {
      text = row;
      position = 0;
    }

    @Override
    public int read(char[] buffer, int offset, int length) {
      int count = Math.min(length, text.length() - position);
      text.getChars(position, position + count, buffer, offset);
      position += count;
      return count == 0 ? -1 : count;
    }

    @Override
    public void close() {}
  }
}
