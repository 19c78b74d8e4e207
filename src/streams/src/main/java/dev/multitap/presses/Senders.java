package dev.multitap.presses;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Some senders, from the one that has been silent longest, and how much they hold. */
final class Senders {
  /** A sender's session, as an object or as it is stored, and when the sender was last heard. */
  static final class Entry {
    final String name;
    @Nullable Session session;
    byte @Nullable [] stored;
    long heardAt;
    long idleMillis;
    private int bytes;

    Entry(String name) {
      this.name = name;
    }
  }

  private final Map<String, Entry> byName = new LinkedHashMap<>(16, 0.75f, true);
  private final int maxCount;
  private final long maxBytes;
  private long bytes;

  Senders(int maxCount, long maxBytes) {
    this.maxCount = maxCount;
    this.maxBytes = maxBytes;
  }

  /** Also makes this sender the last in line. */
  @Nullable Entry get(String name) {
    return byName.get(name);
  }

  void add(Entry entry) {
    byName.put(entry.name, entry);
    bytes += entry.bytes;
  }

  void remove(Entry entry) {
    byName.remove(entry.name);
    bytes -= entry.bytes;
  }

  void resize(Entry entry, int size) {
    bytes += size - entry.bytes;
    entry.bytes = size;
  }

  Collection<Entry> all() {
    return byName.values();
  }

  Entry eldest() {
    return all().iterator().next();
  }

  boolean isOverfull() {
    return byName.size() > maxCount || bytes > maxBytes;
  }
}
