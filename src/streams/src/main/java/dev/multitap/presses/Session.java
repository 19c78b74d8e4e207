package dev.multitap.presses;

import dev.multitap.keypad.Dialect;
import dev.multitap.keypad.Rejection;
import dev.multitap.text.Time;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What is known of one sender: the events that are not finished, and the messages that have ended.
 * {@link Draft#of} says which messages the events make, and this class only when each is finished.
 *
 * <p>A <i>look</i> is such a call, and reads all the events. A message is <i>closed</i> once more
 * than silence ends it, as a hang-up does. It may then wait for <i>stragglers</i>, the presses that
 * its end has overtaken, and is <i>finished</i> when it is handed on.
 */
final class Session {
  /** In a longer list of events, no closed message waits. */
  private static final int SHORT_LIST = 1024;

  static final int NEVER = Integer.MAX_VALUE;

  /** Besides its presses, a message has their releases and their repeats. */
  private static final int MAX_EVENTS = 8 * Rules.MAX_PRESSES;

  private final String sender;
  private final Rules rules;
  private final List<Message> finished;
  final History history = new History();
  EventList events = new EventList();

  /** The times of the two events that came last. */
  long latest;

  long beforeLatest;

  /** Whether a time has had a fraction, which makes this sender's whole numbers seconds too. */
  boolean countsSeconds;

  /**
   * At how many events to look for a finished message. It is never while they make just one, which
   * is open. Otherwise it doubles at each look, so that time grows no faster than the input.
   */
  int nextLook = NEVER;

  /**
   * A press may only seem to close its message, as a repeat or a send key that types itself does.
   * After such a look at a long list, presses cause no other before this size. It is not stored.
   */
  private int noEarlyLookBefore;

  /** Whether a closed message may be waiting for stragglers. */
  boolean hasClosed;

  /** With no time, a lost press may be the last of one message or the first of the next. */
  @Nullable Rejection faultOfNext;

  /** The messages that end are added to a list. */
  Session(String sender, Rules rules, List<Message> finished) {
    this.sender = sender;
    this.rules = rules;
    this.finished = finished;
  }

  /** Returns false if the event repeats one of a message that has ended, and so changes nothing. */
  boolean add(Event reported) {
    Event event = reported.at(place(reported));
    Dialect dialect = dialectOf(event.dialect());
    long idleMillis = rules.timing().idleOf(dialect).toMillis();
    if (history.absorbs(event, rules.timing(), idleMillis)) {
      return false;
    }
    History.Span missed = history.missedBy(event, rules.timing(), idleMillis);
    if (missed != null && (missed.closed() || event.key() != null)) {
      refuseLate(event, missed);
      return true;
    }
    boolean closes = mayClose(event, dialect);
    noteFaults(event, idleMillis);
    if (isOpen() && Math.abs(event.millis() - latest) > idleMillis) {
      lookSoon();
    } else if (closes && nextLook == NEVER) {
      nextLook = 2 * events.size() + 2;
    }
    noteArrival(event);
    events.add(event.fault() == null ? event : event.refused(Faults.lacks(event.origin())));
    endFinished(event, closes);
    if (events.presses() > Rules.MAX_PRESSES
        || events.size() > MAX_EVENTS
        || events.bytes() > rules.maxMessageBytes()) {
      end(draft -> true, draft -> cutOff(draft, Faults.TOO_LONG));
      // What follows is refused as the rest of it, and not press by press as late.
      history.clear();
      events.add(event.refused(Faults.TOO_LONG));
    }
    return true;
  }

  private void endFinished(Event event, boolean closes) {
    hasClosed |= closes;
    boolean waits = rules.awaitsStragglers() && event.isTimed() && events.size() <= SHORT_LIST;
    boolean isDue = event.ends() || events.size() >= noEarlyLookBefore;
    if (event.ends() && !event.isTimed()) {
      end(draft -> true, Draft::close);
    } else if (events.size() >= nextLook || (closes && !waits && isDue)) {
      // One event far from a message may just have a wrong time, so it takes two to finish it.
      end(
          draft ->
              (draft.isClosed() && !waits)
                  || (draft.isOutOfReach(latest) && draft.isOutOfReach(beforeLatest)),
          draft -> {});
    }
  }

  /** Ends the messages that wait only for stragglers. */
  void endClosed() {
    end(Draft::isClosed, draft -> {});
  }

  void endInSilence() {
    faultOfNext = null;
    end(draft -> true, draft -> {});
  }

  /** Makes room. Nothing says that an open message is whole, so it is refused with what follows. */
  void evict() {
    faultOfNext = events.isTimed() ? null : Faults.NO_ROOM;
    end(draft -> true, draft -> cutOff(draft, Faults.NO_ROOM));
  }

  /** Has the open messages refused when they end. */
  void refuse(Rejection reason) {
    Draft.of(events.toList(), rules)
        .forEach(draft -> events.add(draft.events().get(0).refused(reason)));
  }

  /** The messages as they would be if they ended now. */
  List<Message> peek() {
    return Draft.of(events.toList(), rules).stream()
        .flatMap(draft -> draft.toMessage(sender).stream())
        .toList();
  }

  boolean isOpen() {
    return events.size() > 0;
  }

  int bytes() {
    return sender.length() + events.bytes() + history.bytes();
  }

  long idleMillis() {
    return rules.timing().idleOf(dialectOf(null)).toMillis();
  }

  private @Nullable Dialect dialectOf(@Nullable String name) {
    return rules.dialect(name == null ? events.dialect() : name).dialect();
  }

  /** An event's time on the sender's clock, where its writing leaves something open. */
  private Time place(Event event) {
    Time time = event.time();
    if (time.form() == Time.Form.DECIMAL && !countsSeconds) {
      countsSeconds = true;
      List<Event> earlier = events.toList();
      events = new EventList();
      for (Event old : earlier) {
        Event inSeconds = old.at(old.time().amongDecimals());
        noteArrival(inSeconds);
        events.add(inSeconds);
        lookSoon();
      }
    }
    time = countsSeconds ? time.amongDecimals() : time;
    long millis = isOpen() || !history.spans().isEmpty() ? time.nearestTo(latest) : time.millis();
    if (event.kind() == Event.Kind.END && event.isTimed() && !event.isExact()) {
      // A hang-up that is stamped in whole seconds comes after the presses of that second.
      millis = Math.max(millis, Math.min(events.last(), millis + time.precision() - 1));
    }
    return new Time(millis, time.precision(), time.form());
  }

  private boolean mayClose(Event event, @Nullable Dialect dialect) {
    String key = event.key();
    return event.ends()
        || (key != null
            && (Rules.isSendKey(dialect, key)
                || Rules.isFull(dialect, events.presses() + 1)
                || (isOpen() && !Objects.equals(dialect, dialectOf(null)))));
  }

  /** Looks after the event that is being added, and one more. */
  private void lookSoon() {
    if (nextLook == NEVER || events.size() <= SHORT_LIST) {
      nextLook = Math.min(nextLook, events.size() + 2);
    }
  }

  /** These are the faults that only the order of arrival shows. */
  private void noteFaults(Event event, long idleMillis) {
    if (event.fault() != null && !event.isTimed()) {
      faultOfNext = Faults.lacks(event.origin());
    } else if (event.key() != null && faultOfNext != null) {
      events.add(event.refused(faultOfNext));
      faultOfNext = null;
    } else if (event.ends() && (!event.isTimed() || event.millis() > events.last())) {
      faultOfNext = null;
    }
    if (event.key() != null
        && event.time().isElapsed()
        && nextLook == NEVER
        && events.isTimed()
        && latest - event.millis() > idleMillis
        && event.millis() >= events.first() - idleMillis) {
      events.add(event.refused(Faults.clockStartsAgain(event.origin())));
    }
  }

  /** A second report of a press with a wrong time has that time too, and confirms nothing. */
  private void noteArrival(Event event) {
    if (event.kind() != Event.Kind.RELEASE) {
      boolean isNews = Math.abs(event.millis() - latest) > rules.timing().repeatMillis();
      beforeLatest = !isOpen() ? event.millis() : isNews ? latest : beforeLatest;
      latest = event.millis();
    }
  }

  /** The message that has ended stands. Any open one that the press reaches was its other half. */
  private void refuseLate(Event event, History.Span missed) {
    Draft alone = Draft.of(List.of(event), rules).get(0);
    alone.refuse(Faults.LATE);
    alone.toMessage(sender).ifPresent(finished::add);
    if (!missed.closed() && isOpen()) {
      events.add(event.refused(Faults.LATE));
      lookSoon();
    }
  }

  private static void cutOff(Draft draft, Rejection reason) {
    draft.refuse(draft.isClosed() ? null : reason);
  }

  private void end(Predicate<Draft> isFinished, Consumer<Draft> lastStep) {
    List<Draft> drafts = Draft.of(events.toList(), rules);
    List<Draft> kept = new ArrayList<>();
    long idleMillis = idleMillis();
    hasClosed = false;
    for (Draft draft : drafts) {
      if (isFinished.test(draft)) {
        lastStep.accept(draft);
        draft.toMessage(sender).ifPresent(finished::add);
        draft.span().ifPresent(span -> history.add(span, idleMillis));
      } else {
        kept.add(draft);
        hasClosed |= draft.isClosed();
      }
    }

    if (kept.size() < drafts.size()) {
      events = new EventList();
      kept.forEach(draft -> draft.events().forEach(events::add));
    }
    boolean wasInVain = kept.size() == drafts.size() && events.size() > SHORT_LIST;
    noEarlyLookBefore = wasInVain ? 2 * events.size() : 0;
    nextLook = hasClosed || kept.size() > 1 ? 2 * events.size() : NEVER;
  }
}
