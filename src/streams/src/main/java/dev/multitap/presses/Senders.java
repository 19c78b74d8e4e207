package dev.multitap.presses;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A queue of senders, with the longest silent first, and a count of the bytes that they hold. */
final class Senders {
  private final Map<String, Session> byName = new LinkedHashMap<>(16, 0.75f, true);
  private final int maxCount;
  private final long maxBytes;
  private long bytes;

  Senders(int maxCount, long maxBytes) {
    this.maxCount = maxCount;
    this.maxBytes = maxBytes;
  }

  /** Also makes this sender the last in line. */
  @Nullable Session get(String name) {
    return byName.get(name);
  }

  void add(Session session) {
    byName.put(session.sender, session);
    bytes += session.weight;
  }

  void remove(Session session) {
    byName.remove(session.sender);
    bytes -= session.weight;
  }

  /** Takes note of what one of these senders holds now. */
  void weigh(Session session) {
    int weight =
        session.sender.length() + session.timeline.events().bytes() + session.history.bytes;
    bytes += weight - session.weight;
    session.weight = weight;
  }

  Collection<Session> all() {
    return byName.values();
  }

  Session eldest() {
    return all().iterator().next();
  }

  boolean isOverfull() {
    return byName.size() > maxCount || bytes > maxBytes;
  }
}
