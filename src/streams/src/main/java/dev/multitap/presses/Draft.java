package dev.multitap.presses;

import static java.util.Objects.requireNonNull;

import dev.multitap.envelope.DialectChoice;
import dev.multitap.keypad.Dialect;
import dev.multitap.keypad.Presses;
import dev.multitap.keypad.Rejection;
import dev.multitap.keypad.Result;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The events of one message, in the order of their times. */
final class Draft {
  private final Rules rules;

  /** Writers leave out a fraction of zero, so one exact time shows that the clock is exact. */
  private final boolean exactClock;

  private final List<Event> events = new ArrayList<>();
  private final List<Event> presses = new ArrayList<>();
  private final List<Event> repeats = new ArrayList<>(0);

  /** For each press, its time on a clock that stands while a key is down, as a phone's does. */
  private long[] phoneTimes = new long[32];

  private long releasedAt;
  private @Nullable String named;
  private @Nullable Dialect dialect;
  private long idleMillis;
  private long first = Long.MAX_VALUE;
  private long last = Long.MIN_VALUE;
  private boolean closed;
  private @Nullable Rejection fault;

  /** Only the presses from here on can change what the next send key means. */
  private int afterSendKey;

  /** The first press that may be the one before it, reported again. */
  private @Nullable Event doubtful;

  /** Whether two different keys came too quickly for a finger, so that the times show nothing. */
  private boolean isBatch;

  private Draft(Rules rules, boolean exactClock) {
    this.rules = rules;
    this.exactClock = exactClock;
    name(null);
  }

  /** The messages that a sender's events make. Only equal times keep their order of arrival. */
  static List<Draft> of(List<Event> events, Rules rules) {
    List<Event> sorted = new ArrayList<>(events);
    sorted.sort(Comparator.comparingLong(Event::millis));
    boolean exactClock = sorted.stream().anyMatch(Event::isExact);
    Repeats repeats = new Repeats(rules.timing(), exactClock);
    List<Draft> drafts = new ArrayList<>();
    Draft current = null;
    for (Event event : sorted) {
      Draft holder = repeats.holderOfOriginal(event);
      if (holder != null) {
        holder.addRepeat(event);
      } else {
        if (current != null && !current.takes(event)) {
          current.endBefore(event);
          current = null;
        }
        if (current == null) {
          current = new Draft(rules, exactClock);
          drafts.add(current);
        }
        current.add(event);
        holder = current;
      }
      repeats.note(event, holder);
    }
    return drafts;
  }

  /** Whether the next event belongs here. */
  private boolean takes(Event event) {
    if (closed) {
      return event.kind() == Event.Kind.RELEASE || (!isBatch && mayRepeatLastPress(event));
    }
    return isInTime(event)
        && (event.key() == null || presses.isEmpty() || !changesDialect(event.dialect()));
  }

  /** A late end, or a press in another dialect, closes this message from outside. */
  private void endBefore(Event next) {
    closed |= next.kind() == Event.Kind.END || isInTime(next);
  }

  private boolean isInTime(Event event) {
    return !event.isTimed() || reaches(event.millis());
  }

  private boolean changesDialect(@Nullable String name) {
    if (name == null || name.equals(named)) {
      return false;
    }
    return dialect == null ? named != null : !dialect.equals(rules.dialect(name).dialect());
  }

  private void add(Event event) {
    events.add(event);
    if (event.isTimed()) {
      last = event.millis();
      first = Math.min(first, last);
    }
    refuse(event.fault());
    closed |= event.ends();
    String key = event.key();
    if (key != null) {
      compareWithLastPress(event);
      notePhoneTime(event);
      presses.add(event);
      if (named == null && event.dialect() != null) {
        name(event.dialect());
      }
      closed |= Rules.isFull(dialect, presses.size());
      if (Rules.isSendKey(dialect, key)) {
        closed |= typedIn(requireNonNull(dialect), afterSendKey).isSent();
        afterSendKey = presses.size();
      }
    }
    if (key != null || event.kind() == Event.Kind.RELEASE) {
      releasedAt = event.millis() + (exactClock ? Math.max(0, event.heldMillis()) : 0);
    }
  }

  private void notePhoneTime(Event press) {
    int index = presses.size();
    phoneTimes = index < phoneTimes.length ? phoneTimes : Arrays.copyOf(phoneTimes, 2 * index);
    long pressedAt = press.millis() + (exactClock ? Math.min(0, press.heldMillis()) : 0);
    phoneTimes[index] =
        index == 0 ? 0 : phoneTimes[index - 1] + Math.max(0, pressedAt - releasedAt);
  }

  private void addRepeat(Event event) {
    events.add(event);
    repeats.add(event);
    closed |= event.ends();
    Event press = lastPress();
    if (press != null
        && Objects.equals(press.key(), event.key())
        && isTimed()
        && event.millis() - last <= rules.timing().repeatMillis()) {
      // The reports of a key that is held go on until it comes up.
      last = Math.max(last, event.millis());
      releasedAt = Math.max(releasedAt, event.millis());
    }
  }

  private void name(@Nullable String name) {
    named = name;
    afterSendKey = 0;
    dialect = rules.dialect(name).dialect();
    idleMillis = rules.timing().idleOf(dialect).toMillis();
  }

  private void compareWithLastPress(Event press) {
    Event before = lastPress();
    if (before == null) {
      return;
    }
    if (before.isTimed() != press.isTimed()) {
      refuse(Faults.untimed(press.origin()));
    }
    if (mayRepeatLastPress(press)) {
      doubtful = doubtful == null ? press : doubtful;
    } else {
      isBatch |= exactClock && press.millis() - before.millis() <= Timing.QUICKEST_MILLIS;
    }
  }

  /** Whether neither the times nor the user say if this is a second press or a second report. */
  private boolean mayRepeatLastPress(Event event) {
    Event before = lastPress();
    if (before == null || event.hasId() || !Objects.equals(event.key(), before.key())) {
      return false;
    }
    long gap = event.millis() - before.millis();
    Timing timing = rules.timing();
    return timing.debounce() == null
        ? exactClock && event.fingerprint() != 0 && gap <= Timing.QUICKEST_MILLIS
        : !exactClock && timing.bounces(gap - event.time().precision());
  }

  private @Nullable Event lastPress() {
    return presses.isEmpty() ? null : presses.get(presses.size() - 1);
  }

  /** The first reason is kept. */
  void refuse(@Nullable Rejection reason) {
    fault = fault == null ? reason : fault;
  }

  void close() {
    closed = true;
  }

  /** Whether more than silence ends it: an end, the send key, its length or another dialect. */
  boolean isClosed() {
    return closed;
  }

  boolean isTimed() {
    return first <= last;
  }

  /** Whether a time lies within this message, or no more than the idle time from it. */
  boolean reaches(long millis) {
    return !isTimed() || (millis >= first - idleMillis && millis <= last + idleMillis);
  }

  /** Whether no event that is delayed by less than the idle time could bridge the gap to a time. */
  boolean isOutOfReach(long millis) {
    return isTimed() && (millis <= first - 2 * idleMillis || millis >= last + 2 * idleMillis);
  }

  List<Event> events() {
    return events;
  }

  /** What is worth remembering once it has ended. Losses alone make no later press late. */
  Optional<History.Span> span() {
    Event press = lastPress();
    int[] fingerprints = new int[events.size()];
    int count = 0;
    for (Event event : events) {
      if (event.hasId() || (exactClock && event.fingerprint() != 0)) {
        fingerprints[count++] = (int) event.fingerprint();
      }
    }
    if (isTimed() ? press == null && !closed : count == 0) {
      return Optional.empty();
    }
    return Optional.of(
        new History.Span(
            isTimed() ? first : 0,
            isTimed() ? last : 0,
            closed || !isTimed(),
            press == null || !exactClock ? null : press.key(),
            Arrays.copyOf(fingerprints, count)));
  }

  /** Empty if it has no press. */
  Optional<Message> toMessage(String sender) {
    return presses.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Message(sender, presses, phoneTimes, repeats, named, dialect, keys(), closed));
  }

  private Result keys() {
    if (fault != null) {
      return fault;
    }
    if (doubtful != null && !isBatch) {
      return exactClock
          ? Faults.repeated(doubtful.origin())
          : Faults.tooCoarseToDebounce(doubtful.origin());
    }
    if (dialect == null) {
      return ((DialectChoice.NotFound) rules.dialect(named)).rejection();
    }
    if (rules.timing().anyTempo()) {
      return typedIn(dialect, 0).keysAtAnyTempo();
    }
    long precision = exactClock ? 0 : Long.MAX_VALUE;
    for (int i = 0; precision > 0 && i < presses.size(); i++) {
      precision = Math.min(precision, presses.get(i).time().precision());
    }
    return typedIn(dialect, 0).keys(precision);
  }

  private Presses typedIn(Dialect chosen, int from) {
    Presses typed = new Presses(chosen);
    for (int i = from; i < presses.size(); i++) {
      typed.add(requireNonNull(presses.get(i).key()), phoneTimes[i]);
    }
    return typed;
  }
}
