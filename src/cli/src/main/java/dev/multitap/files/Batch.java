package dev.multitap.files;

import java.util.List;

/** Some rows in their order. Any thread may ask for them, which parses them if they are lines. */
public sealed interface Batch {
  List<Row> rows();

  static Batch of(Row row) {
    return new Parsed(List.of(row));
  }

  record Parsed(List<Row> rows) implements Batch {}

  record Lines(List<Line> lines, RowParser parser) implements Batch {
    @Override
    public List<Row> rows() {
      return parser.parse(lines);
    }
  }
}
