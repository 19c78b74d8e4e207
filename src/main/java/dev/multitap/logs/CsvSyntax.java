package dev.multitap.logs;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.StringWriter;
import java.util.List;

/** Reads and writes one row at a time, so that a fault in one cannot swallow the rows after it. */
record CsvSyntax(char separator) {
  static final List<CsvSyntax> ALL =
      List.of(new CsvSyntax(','), new CsvSyntax(';'), new CsvSyntax('\t'));

  enum State {
    WHOLE,
    IN_QUOTES,
    MALFORMED
  }

  /** A row's cells, which mean something only if it is whole. */
  record Cells(State state, List<String> values) {
    List<String> wholeValues() {
      return state == State.WHOLE ? values : List.of();
    }
  }

  Cells read(String row) {
    try {
      // The added separator makes an empty last cell, unless an open quote takes it in.
      List<String> cells =
          CsvReader.builder()
              .fieldSeparator(separator)
              .trimWhitespacesAroundQuotes(row.contains(" \"") || row.contains("\" "))
              .maxBufferSize(row.length() + 2)
              .ofSingleCsvRecord(row + separator)
              .getFields();
      int last = cells.size() - 1;
      return new Cells(
          cells.get(last).isEmpty() ? State.WHOLE : State.IN_QUOTES, cells.subList(0, last));
    } catch (CsvParseException e) {
      return new Cells(State.MALFORMED, List.of());
    }
  }

  /** A row without its line end. */
  String write(List<String> cells) {
    StringWriter row = new StringWriter();
    CsvWriter.builder()
        .fieldSeparator(separator)
        .lineDelimiter(LineDelimiter.LF)
        .bufferSize(0)
        .build(row)
        .writeRecord(cells);
    return row.getBuffer().substring(0, row.getBuffer().length() - 1);
  }
}
