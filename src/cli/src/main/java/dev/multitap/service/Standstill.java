package dev.multitap.service;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Times how long the offset of each of some things has stood still while it should have moved. */
final class Standstill<K> {
  private record Since(long offset, long nanos) {}

  private final Duration patience;
  private final Map<K, Since> watched = new HashMap<>();

  Standstill(Duration patience) {
    this.patience = patience;
  }

  /** Notes where an offset is now, and says whether it has been overdue there for too long. */
  boolean hasLasted(K key, long offset, boolean shouldMove) {
    long now = System.nanoTime();
    Since since = watched.get(key);
    if (!shouldMove) {
      forget(key);
    } else if (since == null || since.offset != offset) {
      watched.put(key, new Since(offset, now));
    } else {
      return now - since.nanos >= patience.toNanos();
    }
    return false;
  }

  void forget(K key) {
    watched.remove(key);
  }

  void keepOnly(List<K> keys) {
    watched.keySet().retainAll(keys);
  }
}
