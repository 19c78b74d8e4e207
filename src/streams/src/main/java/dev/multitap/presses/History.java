package dev.multitap.presses;

import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/**
 * The latest messages of one sender that have ended, by which a late or repeated event is known.
 */
final class History {
  private static final int FEWEST_SPANS = 4;
  private static final int MOST_SPANS = 64;
  private static final int[] NO_FINGERPRINTS = {};

  /**
   * A message that has ended. One that is not closed ended in silence.
   *
   * @param lastKey that of its last press, if its times are exact
   * @param fingerprints the low halves of those of its events
   */
  record Span(long first, long last, boolean closed, @Nullable String lastKey, int[] fingerprints) {

    private Span including(long millis) {
      return new Span(
          Math.min(first, millis), Math.max(last, millis), closed, lastKey, fingerprints);
    }

    private boolean isNear(long millis, long idleMillis) {
      return millis >= first - idleMillis && millis <= last + idleMillis;
    }
  }

  /** The most recent first. */
  private final List<Span> spans = new ArrayList<>(0);

  /** Most events come long after every span, and this shows that without a look at any. */
  private long latest = Long.MIN_VALUE;

  private int bytes;

  List<Span> spans() {
    return spans;
  }

  /** About what it takes when it is stored. */
  int bytes() {
    return bytes;
  }

  /** Messages within the idle time of this one can still be delivered again, and stay whole. */
  void add(Span span, long idleMillis) {
    for (int i = spans.size() - 1; i >= 0; i--) {
      Span old = spans.get(i);
      boolean recent = old.isNear(span.first, idleMillis);
      if (i + 1 >= (recent ? MOST_SPANS : FEWEST_SPANS)) {
        spans.remove(i);
      } else if (!recent) {
        spans.set(i, new Span(old.first, old.last, old.closed, null, NO_FINGERPRINTS));
      }
    }
    spans.add(0, span);
    bytes = 0;
    spans.forEach(this::count);
  }

  void addOlder(Span span) {
    spans.add(span);
    count(span);
  }

  void clear() {
    spans.clear();
    bytes = 0;
  }

  private void count(Span span) {
    latest = Math.max(latest, span.last);
    bytes += 2 * Long.BYTES + Integer.BYTES * span.fingerprints.length;
  }

  /** Whether an event only reports again what one of these messages holds. */
  boolean absorbs(Event event, Timing timing, long idleMillis) {
    long millis = event.millis();
    for (int i = 0; millis - idleMillis <= latest && i < spans.size(); i++) {
      Span span = spans.get(i);
      if (event.fingerprint() != 0
          && span.isNear(millis, event.hasId() ? idleMillis : 0)
          && ArrayUtils.contains(span.fingerprints, (int) event.fingerprint())) {
        return true;
      }
      if (followsLastKey(span, event) && timing.bounces(millis - span.last)) {
        spans.set(i, span.including(millis));
        return true;
      }
    }
    return false;
  }

  /**
   * The message that an event would have belonged to, or null. One that ended in silence goes on
   * for as long as its late presses do.
   */
  @Nullable Span missedBy(Event event, Timing timing, long idleMillis) {
    long millis = event.millis();
    for (int i = 0; event.isTimed() && millis - idleMillis <= latest && i < spans.size(); i++) {
      Span span = spans.get(i);
      boolean mayRepeat =
          followsLastKey(span, event)
              && timing.debounce() == null
              && event.fingerprint() < 0
              && millis - span.last <= Timing.QUICKEST_MILLIS;
      if (span.isNear(millis, idleMillis) && (!span.closed || millis < span.last || mayRepeat)) {
        if (event.key() != null && (!span.closed || mayRepeat)) {
          spans.set(i, span.including(millis));
          latest = Math.max(latest, millis);
        }
        return span;
      }
    }
    return null;
  }

  private static boolean followsLastKey(Span span, Event event) {
    return span.lastKey != null && span.lastKey.equals(event.key()) && event.millis() >= span.last;
  }
}
