package dev.multitap.files;

import dev.multitap.presses.Event;
import java.util.Arrays;

/** The earliest time among the last thousand presses of a file, in constant time for each. */
final class RecentTimes {
  private static final int COUNT = 1000;

  /**
   * A ring buffer. The slots before {@code next} hold the times of the current lap. Each slot from
   * {@code next} on holds the minimum of the previous lap's times from that slot to the end.
   */
  private final long[] times = new long[COUNT];

  private int next;
  private long earliestOfThisTurn = Long.MAX_VALUE;

  RecentTimes() {
    Arrays.fill(times, Long.MIN_VALUE);
  }

  void add(Event event) {
    long millis = event.isTimed() ? event.millis() : Long.MIN_VALUE;
    times[next++] = millis;
    earliestOfThisTurn = Math.min(earliestOfThisTurn, millis);
    if (next == COUNT) {
      for (int i = COUNT - 2; i >= 0; i--) {
        times[i] = Math.min(times[i], times[i + 1]);
      }
      next = 0;
      earliestOfThisTurn = Long.MAX_VALUE;
    }
  }

  boolean areAllAfter(long millis) {
    return Math.min(earliestOfThisTurn, times[next]) > millis;
  }
}
