package dev.multitap.presses;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** Some sessions, from the one that has been silent longest, and how much they hold. */
final class Roster {
  private record Entry(long heardAt, int bytes) {}

  private final Map<String, Entry> entries = new LinkedHashMap<>();
  private final int maxCount;
  private final long maxBytes;
  private long bytes;

  Roster(int maxCount, long maxBytes) {
    this.maxCount = maxCount;
    this.maxBytes = maxBytes;
  }

  void add(String name, long heardAt, int size) {
    Entry entry = new Entry(heardAt, size + name.length());
    entries.put(name, entry);
    bytes += entry.bytes;
  }

  boolean remove(String name) {
    Entry entry = entries.remove(name);
    bytes -= entry == null ? 0 : entry.bytes;
    return entry != null;
  }

  Set<String> names() {
    return entries.keySet();
  }

  String eldest() {
    return names().iterator().next();
  }

  boolean isOverfull() {
    return entries.size() > maxCount || bytes > maxBytes;
  }

  /** Whether a session was last heard at this time or before it. */
  boolean hasSilentSince(long time) {
    return !entries.isEmpty() && entries.values().iterator().next().heardAt <= time;
  }
}
