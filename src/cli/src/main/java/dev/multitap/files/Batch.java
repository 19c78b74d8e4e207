package dev.multitap.files;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Some rows in their order. Any thread may ask for them, which parses them if they are lines. */
public sealed interface Batch {
  List<Row> rows();

  static Batch of(Row row) {
    return new Parsed(List.of(row));
  }

  /** The same rows, parsed on this thread. */
  default Batch parsed() {
    return new Parsed(rows());
  }

  /** The rows of some batches, one at a time. */
  static Feed<Row> rowsOf(Feed<Batch> batches) {
    Deque<Row> ready = new ArrayDeque<>();
    return () -> {
      for (Batch batch; ready.isEmpty() && (batch = batches.next()) != null; ) {
        ready.addAll(batch.rows());
      }
      return ready.poll();
    };
  }

  record Parsed(List<Row> rows) implements Batch {}

  record Lines(List<Line> lines, RowParser parser) implements Batch {
    @Override
    public List<Row> rows() {
      return parser.parse(lines);
    }
  }
}
