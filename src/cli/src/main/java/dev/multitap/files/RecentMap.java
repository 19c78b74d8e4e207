package dev.multitap.files;

import java.util.LinkedHashMap;
import java.util.Map;

/** A map that keeps only the entries that were used most recently. */
final class RecentMap<V> extends LinkedHashMap<String, V> {
  private static final long serialVersionUID = 1;
  private static final int MAX_ENTRIES = 20_000;

  RecentMap() {
    super(16, 0.75f, true);
  }

  @Override
  protected boolean removeEldestEntry(Map.Entry<String, V> eldest) {
    return size() > MAX_ENTRIES;
  }
}
