package dev.multitap.resume;

import dev.multitap.files.Assembler;
import dev.multitap.files.Batch;
import dev.multitap.files.Feed;
import dev.multitap.files.Foresight;
import dev.multitap.files.PressesFormat;
import dev.multitap.files.ReadSettings;
import dev.multitap.files.Row;
import dev.multitap.resume.Log.Extent;
import java.io.IOException;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** The numbered rows of some logs, one log after another. */
final class LogRows implements Feed<Batch> {
  private final List<Log> logs;
  private final Function<Log, Extent> extents;
  private final List<Log.Reading> growing = new ArrayList<>();
  private Log.@Nullable Reading current;
  private int next;
  private boolean cutShort;

  LogRows(List<Log> logs, Function<Log, Extent> extents) {
    this.logs = logs;
    this.extents = extents;
  }

  /**
   * Reads the logs once ahead for their messages of presses.
   *
   * @param isOld whether a row was written more than the idle time ago
   */
  static Foresight foresee(
      ReadSettings settings, List<Log> logs, Function<Log, Extent> extents, LongPredicate isOld)
      throws IOException {
    if (logs.stream().noneMatch(Log::hasPresses)) {
      return Foresight.NONE;
    }
    List<LongBuffer> zeros = new ArrayList<>();
    for (Log log : logs) {
      zeros.add(RowHashes.zeros(log.rows()));
    }
    Foresight foresight = new Foresight(zeros);
    LogRows rows = new LogRows(logs, extents);
    Feed<Row> messages = Batch.rowsOf(new Assembler(settings, rows, Foresight.NONE));
    boolean atEnd = false;
    try {
      for (Row row; (row = messages.next()) != null; ) {
        atEnd |= row instanceof Row.EndOfInput;
        if (row instanceof Row.Message message
            && message.format() instanceof PressesFormat
            && (!atEnd || (!rows.isCutShort() && isOld.test(message.place().lastNumber())))) {
          foresight.expect(message);
        }
      }
    } catch (IOException e) {
      // The next reading meets the same failure, after it has sent what comes before.
    }
    return foresight;
  }

  /** Once all are read, it gives what has been appended to those that grow, or else null. */
  @Override
  public @Nullable Batch next() throws IOException {
    if (current != null) {
      Batch rows = current.next();
      if (rows != null) {
        return rows;
      }
      current = null;
      // The half line may be a press, without which no message can end or go on into the next file.
      Log read = logs.get(next - 1);
      cutShort =
          read.hasPresses() && extents.apply(read) == Extent.WHOLE_ROWS && next < logs.size();
    }
    if (next < logs.size() && !cutShort) {
      Extent extent = extents.apply(logs.get(next));
      current = logs.get(next).read(next, extent);
      if (extent == Extent.AS_IT_GROWS) {
        growing.add(current);
      }
      return Batch.of(new Row.StartOfFile(next++));
    }
    for (Log.Reading reading : growing) {
      Batch rows = reading.next();
      if (rows != null) {
        return rows;
      }
    }
    return null;
  }

  /** Whether it stopped at a line that is half written, before the last log. */
  boolean isCutShort() {
    return cutShort;
  }
}
