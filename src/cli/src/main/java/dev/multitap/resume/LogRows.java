package dev.multitap.resume;

import static java.util.Objects.requireNonNull;

import dev.multitap.files.Assembler;
import dev.multitap.files.Batch;
import dev.multitap.files.Feed;
import dev.multitap.files.Foresight;
import dev.multitap.files.Place;
import dev.multitap.files.PressesFormat;
import dev.multitap.files.ReadSettings;
import dev.multitap.files.Row;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The numbered rows of some logs, one log after another. */
final class LogRows implements Feed<Batch> {
  private final Deque<Plan> unread = new ArrayDeque<>();
  private final Map<Plan, Log.Reading> growing = new LinkedHashMap<>();
  private Log.@Nullable Reading current;
  private boolean endsInHalfAPress;

  LogRows(List<Plan> plans) {
    unread.addAll(plans);
  }

  /**
   * Reads some logs of presses ahead of the real pass, to record which rows make each message.
   *
   * @param areLast whether no further logs are waiting, so that a message still open at the end of
   *     these cannot go on in another
   */
  static void foresee(ReadSettings settings, List<Plan> plans, boolean areLast, Foresight foresight)
      throws IOException {
    Map<Integer, Plan> byPlace = new HashMap<>();
    for (Plan plan : plans) {
      if (plan.log().hasPresses()) {
        foresight.open(plan.place(), RowHashes.zeros(plan.log().rows()));
        byPlace.put(plan.place(), plan);
      }
    }
    if (byPlace.isEmpty()) {
      return;
    }
    LogRows rows = new LogRows(plans.stream().map(Plan::asItStands).toList());
    Feed<Row> messages = Batch.rowsOf(new Assembler(settings, rows, new Foresight()));
    boolean atEnd = false;
    try {
      for (Row row; (row = messages.next()) != null; ) {
        atEnd |= row instanceof Row.EndOfInput;
        if (row instanceof Row.Message message && message.format() instanceof PressesFormat) {
          long last = message.place().lastNumber();
          boolean isOld = (int) last < requireNonNull(byPlace.get(Place.fileOf(last))).oldRows();
          if (!atEnd || (areLast && isOld && !rows.isCutShort(false))) {
            foresight.expect(message);
          }
        }
      }
    } catch (IOException e) {
      // The next reading meets the same failure, after it has sent what comes before.
    }
  }

  void add(List<Plan> plans) {
    unread.addAll(plans);
  }

  /** Once all are read, it gives what has been appended to those that grow, or else null. */
  @Override
  public @Nullable Batch next() throws IOException {
    Batch rows = current == null ? null : current.next();
    if (rows != null) {
      return rows;
    }
    current = null;
    if (!unread.isEmpty() && !endsInHalfAPress) {
      Plan plan = unread.remove();
      current = plan.log().read(plan.place(), plan.extent());
      if (plan.extent() == Log.Extent.AS_IT_GROWS) {
        growing.put(plan, current);
      }
      endsInHalfAPress = plan.log().hasPresses() && plan.extent() == Log.Extent.WHOLE_ROWS;
      return Batch.of(new Row.StartOfFile(plan.place()));
    }
    return nextAppended(any -> true);
  }

  /** What has been appended to the chosen ones of the logs that grow, or else null. */
  @Nullable Batch nextAppended(Predicate<Log> chosen) throws IOException {
    for (Map.Entry<Plan, Log.Reading> log : growing.entrySet()) {
      Batch rows = chosen.test(log.getKey().log()) ? log.getValue().next() : null;
      if (rows != null) {
        return rows;
      }
    }
    return null;
  }

  /** The logs that are read on as they grow. One that is removed is read no further. */
  Set<Plan> growing() {
    return growing.keySet();
  }

  /**
   * Whether it has stopped before the last log, at a line that is half written. That line may be a
   * press, without which no message can end or go on into the next file.
   */
  boolean isCutShort(boolean moreLogsWait) {
    return endsInHalfAPress && (moreLogsWait || !unread.isEmpty());
  }
}
