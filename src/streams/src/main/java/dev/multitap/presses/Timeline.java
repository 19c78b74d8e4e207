package dev.multitap.presses;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One sender's events that are not handed on yet, and the drafts that they make.
 *
 * <p>The events are kept as they came. One that comes in order is given to the last draft, in
 * constant time. After one that is out of order, the events are sorted and all the drafts are made
 * again. In a long timeline that is put off until it {@linkplain #isWorthAPass is worth a pass}.
 */
final class Timeline {
  /** Up to this many events, any work on them all counts as constant. */
  private static final int SHORT = 64;

  private final Rules rules;
  private final EventList events = new EventList();

  /** Null unless there are several. Most senders have one, and a list would only take room. */
  private @Nullable List<Draft> drafts;

  /** The last of the drafts, kept apart because nearly every event needs only this one. */
  private @Nullable Draft last;

  /** How many events have come since the first that was out of order. The drafts lack them. */
  private int unsorted;

  private int presses;
  private long newest = Long.MIN_VALUE;
  private long highestNumber = Long.MIN_VALUE;

  /** The time of each event by its identity, once there are too many events to search. */
  private @Nullable Map<Long, Long> timesByIdentity;

  Timeline(Rules rules) {
    this.rules = rules;
  }

  void add(Event event) {
    boolean isInOrder = unsorted == 0 && !comesEarlier(event);
    events.add(event);
    presses += event instanceof Event.Press ? 1 : 0;
    newest = Math.max(newest, event.millis());
    if (event.fingerprint().isNumber()) {
      highestNumber = Math.max(highestNumber, event.fingerprint().number());
    }
    if (timesByIdentity != null) {
      index(event, timesByIdentity);
    }
    if (isInOrder) {
      cut(event);
    } else if (isWorthAPass(++unsorted)) {
      sort();
    }
  }

  /**
   * Whether {@code count} events justify a pass through all of them. A long timeline waits for an
   * eighth of its size, so that a message in reverse order is not sorted again at every press.
   */
  boolean isWorthAPass(int count) {
    return events.size() <= SHORT || count >= events.size() / 8;
  }

  /** Whether the drafts hold every event. */
  boolean isSorted() {
    return unsorted == 0;
  }

  /** Brings the drafts up to date. */
  void sort() {
    if (unsorted > 0) {
      unsorted = 0;
      drafts = null;
      last = null;
      inOrder().forEach(this::cut);
    }
  }

  /** The oldest first. There is at least one, unless there is no event. */
  List<Draft> drafts() {
    return drafts != null ? drafts : last == null ? List.of() : List.of(last);
  }

  Draft lastDraft() {
    return requireNonNull(last);
  }

  /** Whether there is just one draft, and it is open, as is usual while a sender types. */
  boolean isOneOpenDraft() {
    return drafts == null && last != null && !last.isClosed();
  }

  /** Gives each draft with its events, the oldest first. */
  void forEachDraft(BiConsumer<Draft, List<Event>> action) {
    sort();
    List<Event> sorted = inOrder();
    int start = 0;
    for (Draft draft : drafts()) {
      action.accept(draft, sorted.subList(start, start + draft.events()));
      start += draft.events();
    }
  }

  /**
   * Whether an event duplicates one that is here. The two must be near in time, since another call
   * may use the same id.
   */
  boolean holdsDuplicateOf(Event event) {
    boolean isPlainlyNew =
        switch (event.fingerprint().kind()) {
          case NONE -> true;
          case BYTES -> event.millis() > newest;
          case ID -> isEmpty();
          case NUMBER -> event.fingerprint().number() > highestNumber;
        };
    OptionalLong identity = isPlainlyNew ? OptionalLong.empty() : Repeats.identityOf(event);
    Long then = identity.isEmpty() ? null : timesByIdentity().get(identity.getAsLong());
    if (then == null) {
      return false;
    }
    return Math.abs(event.millis() - then) <= lastDraft().idleMillis()
        || (lastDraft().reaches(then) && lastDraft().reaches(event.millis()));
  }

  boolean isEmpty() {
    return events.size() == 0;
  }

  int presses() {
    return presses;
  }

  /** The latest time of any event. */
  long newest() {
    return newest;
  }

  EventList events() {
    return events;
  }

  private List<Event> inOrder() {
    return EventOrder.sorted(events.toList(), rules.of(null).idleMillis);
  }

  private boolean comesEarlier(Event event) {
    return event.millis() < newest
        || (event.fingerprint().isNumber() && event.fingerprint().number() < highestNumber);
  }

  private void cut(Event event) {
    if (last == null || !last.takes(event, rules)) {
      Draft next = new Draft(rules);
      if (last != null) {
        last.endBefore(event);
        drafts = drafts == null ? new ArrayList<>(List.of(last)) : drafts;
        drafts.add(next);
      }
      last = next;
    }
    last.add(event, rules);
  }

  private Map<Long, Long> timesByIdentity() {
    if (timesByIdentity != null) {
      return timesByIdentity;
    }
    Map<Long, Long> times = new HashMap<>();
    events.toList().forEach(event -> index(event, times));
    timesByIdentity = events.size() > SHORT ? times : null;
    return times;
  }

  private static void index(Event event, Map<Long, Long> times) {
    Repeats.identityOf(event).ifPresent(identity -> times.put(identity, event.millis()));
  }
}
