package dev.multitap.presses;

import dev.multitap.keypad.Rejection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gathers the events of many senders into messages, in bounded memory. Events go in, and {@link
 * #takeFinished} gives the messages that have been handed on.
 *
 * <p>A sender's own times show the silences between its presses. The silence after its last press
 * is measured by the <i>listening time</i>, which the caller counts only while no event is waiting
 * to be read. So no sender's clock, and no backlog, can end another sender's message.
 */
public final class Gatherer {
  /** How long a sender is known after its message, so that late presses can be refused. */
  private static final long REMEMBERED_MILLIS = Duration.ofHours(1).toMillis();

  /** So many senders may wait for stragglers at once. */
  private static final int MAX_WAITING = 4096;

  /** What became of an event. */
  public enum Fate {
    TAKEN,
    DROPPED_AS_REPEAT
  }

  private final Rules rules;
  private final @Nullable SessionStore store;
  private final LongPredicate isLongOver;

  /** The senders that have events which are not handed on yet. */
  private final Senders open;

  /** The senders of which only the history is left. */
  private final Senders ended;

  /** The senders that wait for stragglers, each with the round in which it began to. */
  private final Map<Session, Long> waiting = new LinkedHashMap<>();

  private final List<Message> finished = new ArrayList<>();

  /** Counts the calls of {@link #endClosed}. */
  private long round;

  private long listeningMillis;

  /**
   * A gatherer for a file, which keeps its sessions only in memory.
   *
   * @param isLongOver whether the input has surely gone past a given time. When too many messages
   *     are open, the oldest must end. It counts as whole if the input is past its idle time, and
   *     is otherwise refused as cut off
   */
  public Gatherer(Rules rules, LongPredicate isLongOver) {
    this(rules, null, isLongOver);
  }

  /**
   * A gatherer that goes on from what a store holds under these keys. Each silence starts afresh.
   *
   * @throws IllegalArgumentException if a later release has stored it
   */
  public Gatherer(Rules rules, SessionStore store, List<String> keys) {
    this(rules, store, millis -> false);
    for (String sender : SessionStore.sendersIn(keys)) {
      Session session = sessionOf(sender);
      store.load(session);
      update(session);
    }
  }

  private Gatherer(Rules rules, @Nullable SessionStore store, LongPredicate isLongOver) {
    this.rules = rules;
    this.store = store;
    this.isLongOver = isLongOver;
    this.open = new Senders(rules.maxOpen, rules.maxOpenBytes());
    this.ended =
        new Senders(
            Math.max(1, Math.min(rules.maxOpen, Rules.USUAL_MAX_OPEN) / 3),
            Math.min(rules.maxOpenBytes(), 48 << 20) / 4);
  }

  public Fate add(String sender, Event event, long listeningMillis) {
    this.listeningMillis = listeningMillis;
    Session session = sessionOf(sender);
    Fate fate = session.add(event);
    session.heardAt = listeningMillis;
    update(session);
    if (waiting.size() > MAX_WAITING) {
      stopWaiting(waiting.keySet().iterator().next());
    }
    while (open.isOverfull()) {
      Session eldest = open.eldest();
      boolean isWhole =
          isSilent(eldest)
              || (eldest.timeline.lastDraft().isTimed()
                  && isLongOver.test(eldest.timeline.newest() + eldest.idleMillis()));
      change(eldest, isWhole ? Session::finishInSilence : Session::evict);
    }
    return fate;
  }

  /** Has a sender's open message refused when it ends, if there is one. */
  public void refuse(String sender, Rejection reason) {
    Session session = open.get(sender);
    if (session != null) {
      change(session, each -> each.refuse(reason));
    }
  }

  /** Hands on the closed messages that were already waiting for stragglers at the last call. */
  public void endClosed() {
    waiting.entrySet().stream()
        .takeWhile(since -> since.getValue() < round)
        .map(Map.Entry::getKey)
        .toList()
        .forEach(this::stopWaiting);
    round++;
  }

  /** Hands on the closed messages now, since no straggler will come. */
  public void endClosedNow() {
    List.copyOf(waiting.keySet()).forEach(this::stopWaiting);
  }

  /** Hands on the messages of up to so many senders that have been silent for the idle time. */
  public void endSilent(long listeningMillis, int atMost) {
    this.listeningMillis = listeningMillis;
    silentFor(open, rules.shortestIdleMillis())
        .filter(this::isSilent)
        .limit(atMost)
        .toList()
        .forEach(session -> change(session, Session::finishInSilence));
    silentFor(ended, REMEMBERED_MILLIS).limit(atMost).toList().forEach(this::forget);
  }

  /**
   * Hands on about so many messages, as at the end of the input. Once none is left, it forgets
   * every sender.
   */
  public void endAll(int atMost) {
    endClosedNow();
    while (finished.size() < atMost && openCount() > 0) {
      change(open.eldest(), Session::finishInSilence);
    }
    if (openCount() == 0) {
      List.copyOf(ended.all()).forEach(this::forget);
    }
  }

  /** The messages that have been handed on since the last call. */
  public List<Message> takeFinished() {
    if (finished.isEmpty()) {
      return List.of();
    }
    List<Message> taken = List.copyOf(finished);
    finished.clear();
    return taken;
  }

  public int openCount() {
    return open.all().size();
  }

  /**
   * A sender's messages as they would be if they ended now. Empty if it has over {@code
   * maxPresses}.
   */
  public List<Message> peek(String sender, int maxPresses) {
    Session session = open.get(sender);
    if (session == null) {
      return List.of();
    }
    // The lookup has moved this sender to the back of the queue, which must stay sorted by heardAt.
    session.heardAt = listeningMillis;
    return session.timeline.presses() > maxPresses ? List.of() : session.peek();
  }

  /** The messages under way, as they would be if they ended now. */
  public Stream<Message> peekAll() {
    return open.all().stream().flatMap(session -> session.peek().stream());
  }

  private Stream<Session> silentFor(Senders senders, long millis) {
    return senders.all().stream().takeWhile(session -> listeningMillis - session.heardAt >= millis);
  }

  private boolean isSilent(Session session) {
    return listeningMillis - session.heardAt >= session.idleMillis();
  }

  /**
   * Finds or makes a sender's session, and puts it among the open ones. {@link #update} moves it
   * out again if it has no events.
   */
  private Session sessionOf(String sender) {
    Session session = open.get(sender);
    if (session == null) {
      session = ended.get(sender);
      if (session == null) {
        session = new Session(sender, rules, finished);
      } else {
        ended.remove(session);
      }
      open.add(session);
    }
    return session;
  }

  /** A closed message may still be held up by an earlier one. It then waits for the next event. */
  private void stopWaiting(Session session) {
    change(session, Session::finishClosed);
    waiting.remove(session);
  }

  private void change(Session session, Consumer<Session> action) {
    action.accept(session);
    update(session);
  }

  /** Stores a session that has changed, and puts it in the queues in which it now belongs. */
  private void update(Session session) {
    if (store != null) {
      store.save(session);
    }
    open.weigh(session);
    if (session.isWaiting()) {
      waiting.putIfAbsent(session, round);
    } else if (!waiting.isEmpty()) {
      waiting.remove(session);
    }
    if (!session.isOpen()) {
      open.remove(session);
      session.heardAt = listeningMillis;
      ended.add(session);
      while (ended.isOverfull()) {
        forget(ended.eldest());
      }
    }
  }

  private void forget(Session session) {
    ended.remove(session);
    if (store != null) {
      store.delete(session);
    }
  }
}
