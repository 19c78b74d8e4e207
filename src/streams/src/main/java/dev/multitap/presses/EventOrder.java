package dev.multitap.presses;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The order of a sender's events: by their times, or where they have none, by their numbers. */
final class EventOrder {
  private static final Comparator<Event> BY_TIME = Comparator.comparingLong(Event::millis);

  /**
   * An event with its sort key. One that is not a numbered press takes the highest number so far,
   * and so stays after the presses that came before it.
   */
  private record Placed(int series, long number, Event event) {}

  private EventOrder() {}

  /** Sorts a list in place. Events that tie stay as they came. */
  static List<Event> sorted(List<Event> events, long idleMillis) {
    events.sort(BY_TIME);
    for (Event event : events) {
      if (event.fingerprint().isNumber()) {
        return byNumbers(events, idleMillis);
      }
    }
    return events;
  }

  /** Numbers may start again. So a new series begins after an end, a silence, or a used number. */
  private static List<Event> byNumbers(List<Event> events, long idleMillis) {
    List<Placed> placed = new ArrayList<>();
    Set<Long> used = new HashSet<>();
    long highest = Long.MIN_VALUE;
    int series = 0;
    Event before = events.get(0);
    for (Event event : events) {
      Fingerprint fingerprint = event.fingerprint();
      if (before instanceof Event.End
          || event.millis() - before.millis() > idleMillis
          || (fingerprint.isNumber() && used.contains(fingerprint.number()))) {
        series++;
        used = new HashSet<>();
        highest = Long.MIN_VALUE;
      }
      boolean hasPlace = fingerprint.isNumber() && event instanceof Event.Press;
      if (hasPlace) {
        used.add(fingerprint.number());
        highest = Math.max(highest, fingerprint.number());
      }
      placed.add(new Placed(series, hasPlace ? fingerprint.number() : highest, event));
      before = event;
    }
    placed.sort(Comparator.comparingInt(Placed::series).thenComparingLong(Placed::number));
    return placed.stream().map(Placed::event).toList();
  }
}
