package dev.multitap.logs;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the lines of one file into rows, in one format. */
sealed interface RowReader permits BareRows, JsonRows, CsvRows, PatternRows {
  /** Takes the blocks in their order. A press is a message of one key. */
  Batch read(Block block) throws IOException;

  /** Whether the last line left a row unfinished. */
  default boolean isMidRow() {
    return false;
  }

  /** The rows that were waiting for more lines when the file ended. */
  default List<Row> finish() throws IOException {
    return List.of();
  }

  /** Whether the rows are messages or presses, or null while none has been found. */
  default @Nullable Role role() {
    return Role.KEYS;
  }
}
