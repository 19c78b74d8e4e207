package dev.multitap.presses;

import dev.multitap.keypad.Rejection;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All that is known of one sender. It leads each event through the steps of this package. */
final class Session {
  /** Besides its presses, a message has their releases and their bounces. */
  private static final int MAX_EVENTS = 8 * Rules.MAX_PRESSES;

  /**
   * If a sender has more events than this, its closed messages go without waiting for stragglers.
   */
  private static final int MAX_EVENTS_WAITING = 1024;

  final String sender;
  final SenderClock clock = new SenderClock();
  Timeline timeline;
  History history = History.EMPTY;

  /** A loss with no time may be the first press of the next message, so it spoils that one too. */
  @Nullable Rejection carriedLoss;

  // For the gatherer's queues and its store.
  long heardAt;
  int weight;
  int storedChunks;
  @Nullable History storedHistory = History.EMPTY;

  private final Rules rules;
  private final List<Message> finished;
  private final Watermark watermark = new Watermark();

  /** The file or the partition of the event that came last. */
  private @Nullable String source;

  /** The messages that it hands on are added to a list. */
  Session(String sender, Rules rules, List<Message> finished) {
    this.sender = sender;
    this.rules = rules;
    this.finished = finished;
    this.timeline = new Timeline(rules);
  }

  Gatherer.Fate add(Event reported) {
    Event event = withComparableTime(reported);
    boolean goesBack = goesBackInAnotherFile(event);
    // Times that count from the start of each file repeat by chance, and show no duplicate.
    if (!(goesBack && event.time().isElapsed()) && dropIfRepeat(event)) {
      return Gatherer.Fate.DROPPED_AS_REPEAT;
    }
    if (goesBack) {
      finishAll(null);
      history = History.EMPTY;
    }
    source = event.origin().source();
    if (!refuseIfLate(event)) {
      append(event);
      finishDue(event);
    }
    return Gatherer.Fate.TAKEN;
  }

  /** Takes up an event that was stored. */
  void restore(Event event) {
    clock.learn(event.time());
    if (event instanceof Event.Loss loss && !event.isTimed()) {
      carriedLoss = loss.reason();
    } else if (event instanceof Event.Press || event.ends()) {
      carriedLoss = null;
    }
    keep(event);
  }

  /** Whether a closed message waits for stragglers, or some events wait to be sorted. */
  boolean isWaiting() {
    return !timeline.isSorted()
        || (!timeline.isOneOpenDraft() && timeline.drafts().stream().anyMatch(Draft::isClosed));
  }

  /** Hands on the messages that have only been waiting for stragglers. */
  void finishClosed() {
    timeline.sort();
    finish(watermark.due(timeline.drafts(), true), null);
  }

  void finishInSilence() {
    carriedLoss = null;
    finishAll(null);
  }

  /**
   * Ends all messages to make room. An open one may be incomplete, so it is refused. If it has no
   * times, so is the sender's next message, which may be the rest of it.
   */
  void evict() {
    carriedLoss = timeline.lastDraft().isTimed() ? null : Faults.NO_ROOM;
    finishAll(Faults.NO_ROOM);
  }

  /** Has the open messages refused when they end. */
  void refuse(Rejection reason) {
    List<Event> losses = new ArrayList<>();
    timeline.forEachDraft((draft, events) -> losses.add(events.get(0).refused(reason)));
    losses.forEach(timeline::add);
  }

  /** The messages as they would be if they ended now. */
  List<Message> peek() {
    List<Message> messages = new ArrayList<>();
    timeline.forEachDraft(
        (draft, events) ->
            Transcript.of(sender, draft, events, null, rules).ifPresent(messages::add));
    return messages;
  }

  boolean isOpen() {
    return !timeline.isEmpty();
  }

  long idleMillis() {
    return isOpen() ? timeline.lastDraft().idleMillis() : rules.of(null).idleMillis;
  }

  private Event withComparableTime(Event reported) {
    if (clock.changesForm(reported.time())) {
      clock.learn(reported.time());
      List<Event> earlier = timeline.events().toList();
      timeline = new Timeline(rules);
      earlier.forEach(event -> keep(clock.revised(event)));
    }
    return clock.placed(reported);
  }

  /**
   * If time goes back in a new file, another sender has the same name, such as a channel of another
   * phone system.
   */
  private boolean goesBackInAnotherFile(Event event) {
    return event.millis() < clock.latest
        && source != null
        && !source.equals(event.origin().source())
        && !(event instanceof Event.Loss);
  }

  /**
   * A repeat that is dropped may still show that its key is held, or that its message has ended.
   */
  private boolean dropIfRepeat(Event event) {
    if (timeline.holdsDuplicateOf(event)) {
      if (event instanceof Event.Press press && event.fingerprint().isOfId()) {
        if (timeline.lastDraft().mayBeHeldKey(press, rules.timing)) {
          keep(new Event.Release(event.time(), event.origin()));
        }
        if (press.ends()
            && press.millis() >= timeline.newest()
            && !timeline.lastDraft().isClosed()) {
          keep(new Event.End(Fingerprint.NONE, event.time(), event.origin()));
          finishDue(event);
        }
      }
      return true;
    }
    History.Span holder =
        isNearHistory(event) ? history.holderOf(event, rules.timing, idleMillisOf(event)) : null;
    if (holder != null && rules.timing.bounces(event.millis() - holder.last())) {
      history =
          event.millis() > holder.last() ? history.stretched(holder, event.millis()) : history;
    }
    return holder != null;
  }

  /** Only the late press is refused. The message that it missed has been handed on, and stands. */
  private boolean refuseIfLate(Event event) {
    History.Span missed =
        isNearHistory(event) ? history.missedBy(event, rules.timing, idleMillisOf(event)) : null;
    boolean wasCutBySilence = missed != null && !missed.isClosed();
    if (!(event instanceof Event.Press)) {
      return missed != null && !wasCutBySilence;
    } else if (missed == null && (isOpen() || !history.hasGapFor(event))) {
      return false;
    }
    Draft alone = new Draft(rules);
    alone.add(event, rules);
    Transcript.of(sender, alone, List.of(event), Faults.LATE, rules).ifPresent(finished::add);
    if (missed != null && (wasCutBySilence || event.millis() >= missed.last())) {
      history = history.stretched(missed, event.millis());
    }
    // This late press shows that the silence which ended its message was not real. So the open
    // message is only the rest of that one, and is refused too.
    if (wasCutBySilence && isOpen()) {
      timeline.add(event.refused(Faults.LATE));
    }
    return true;
  }

  private boolean isNearHistory(Event event) {
    return event.millis() - idleMillisOf(event) <= history.end;
  }

  private long idleMillisOf(Event event) {
    return event instanceof Event.Press press && press.dialect() != null
        ? rules.of(press.dialect()).idleMillis
        : idleMillis();
  }

  private void append(Event event) {
    if (event instanceof Event.Loss) {
      Rejection lack = Faults.lacks(event.origin());
      carriedLoss = event.isTimed() ? carriedLoss : lack;
      keep(event.refused(lack));
      return;
    }
    if (event instanceof Event.Press) {
      Rejection fault =
          startsClockAgain(event) ? Faults.clockStartsAgain(event.origin()) : carriedLoss;
      carriedLoss = null;
      if (fault != null) {
        timeline.add(event.refused(fault));
      }
    } else if (event.ends() && (!event.isTimed() || event.millis() > timeline.newest())) {
      carriedLoss = null;
    }
    keep(event);
  }

  /**
   * Whether a time that counts from a call's start jumps back by more than the idle time, into the
   * only open message.
   */
  private boolean startsClockAgain(Event press) {
    return press.time().isElapsed()
        && timeline.isOneOpenDraft()
        && clock.latest - press.millis() > idleMillis()
        && timeline.lastDraft().reaches(press.millis());
  }

  private void keep(Event event) {
    if (!(event instanceof Event.Release)) {
      watermark.advanceTo(event.millis(), !isOpen(), rules.timing);
      clock.advanceTo(event);
    }
    timeline.add(event);
  }

  private void finishDue(Event cameLast) {
    int events = timeline.events().size();
    if (cameLast instanceof Event.End && !cameLast.isTimed()) {
      timeline.sort();
      timeline.drafts().forEach(draft -> draft.close(Ending.EVENT));
      finishAll(null);
    } else if (timeline.presses() > Rules.MAX_PRESSES
        || events > MAX_EVENTS
        || timeline.events().bytes() > rules.maxMessageBytes) {
      finishAll(Faults.TOO_LONG);
      // Forget the history and leave a loss, so that further presses are refused together as the
      // rest of this message, and not one by one as late.
      history = History.EMPTY;
      timeline.add(cameLast.refused(Faults.TOO_LONG));
    } else if (timeline.isSorted() && !timeline.isOneOpenDraft()) {
      boolean waits =
          rules.awaitsStragglers
              && (cameLast.isTimed() || cameLast.fingerprint().isNumber())
              && events <= MAX_EVENTS_WAITING;
      List<Draft> due = watermark.due(timeline.drafts(), !waits);
      if (!due.isEmpty() && timeline.isWorthAPass(due.stream().mapToInt(Draft::events).sum())) {
        finish(due, null);
      }
    }
  }

  private void finishAll(@Nullable Rejection ifOpen) {
    timeline.sort();
    finish(timeline.drafts(), ifOpen);
  }

  /**
   * Hands some drafts on. If {@code ifOpen} is given, those that are not closed are refused with
   * it.
   */
  private void finish(List<Draft> drafts, @Nullable Rejection ifOpen) {
    if (drafts.isEmpty()) {
      return;
    }
    Deque<Draft> due = new ArrayDeque<>(drafts);
    Timeline rest = new Timeline(rules);
    timeline.forEachDraft(
        (draft, events) -> {
          if (draft.equals(due.peek())) {
            due.remove();
            Transcript.of(sender, draft, events, draft.isClosed() ? null : ifOpen, rules)
                .ifPresent(finished::add);
            History.Span.of(draft, events)
                .ifPresent(
                    span ->
                        history = history.with(span, draft.idleMillis(), rules.maxMessageBytes));
          } else {
            events.forEach(rest::add);
          }
        });
    timeline = rest;
  }
}
