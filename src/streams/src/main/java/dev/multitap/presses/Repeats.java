package dev.multitap.presses;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Knows the events that only report another again. It sees them in the order of their times. */
final class Repeats {
  private record Seen(long millis, Draft holder) {}

  private final Timing timing;
  private final boolean exactClock;

  private final Map<Long, Seen> byFingerprint = new HashMap<>();

  private final Map<String, Seen> byKey = new HashMap<>();
  private @Nullable Event previous;
  private @Nullable Draft holderOfPrevious;

  Repeats(Timing timing, boolean exactClock) {
    this.timing = timing;
    this.exactClock = exactClock;
  }

  /** The message that holds what this event repeats, or null if it is news. */
  @Nullable Draft holderOfOriginal(Event event) {
    // Most events have a millisecond to themselves, and are never entered in the map.
    if (previous != null && holderOfPrevious != null && previous.millis() == event.millis()) {
      byFingerprint.put(previous.fingerprint(), new Seen(event.millis(), holderOfPrevious));
    }
    Seen same = byFingerprint.isEmpty() ? null : byFingerprint.get(event.fingerprint());
    if (same != null
        && (event.hasId()
            ? same.holder.reaches(event.millis())
            : exactClock && event.fingerprint() != 0 && same.millis == event.millis())) {
      return same.holder;
    }
    Seen report = byKey.get(event.key());
    return report != null && timing.bounces(event.millis() - report.millis) ? report.holder : null;
  }

  void note(Event event, Draft holder) {
    previous = event;
    holderOfPrevious = holder;
    if (event.hasId()) {
      byFingerprint.put(event.fingerprint(), new Seen(event.millis(), holder));
    }
    if (event.key() != null && exactClock && timing.debounceMillis() > 0) {
      byKey.put(event.key(), new Seen(event.millis(), holder));
    }
  }
}
