package dev.multitap.service;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/** Times how long an offset of each partition has stood still while it should have moved. */
final class Standstill {
  private record Since(long offset, long nanos) {}

  private final Duration patience;
  private final Map<Integer, Since> partitions = new HashMap<>();

  Standstill(Duration patience) {
    this.patience = patience;
  }

  /** Notes where an offset is now, and says whether it has been overdue there for too long. */
  boolean hasLasted(int partition, long offset, boolean shouldMove) {
    long now = System.nanoTime();
    Since since = partitions.get(partition);
    if (!shouldMove) {
      forget(partition);
    } else if (since == null || since.offset != offset) {
      partitions.put(partition, new Since(offset, now));
    } else {
      return now - since.nanos >= patience.toNanos();
    }
    return false;
  }

  void forget(int partition) {
    partitions.remove(partition);
  }
}
