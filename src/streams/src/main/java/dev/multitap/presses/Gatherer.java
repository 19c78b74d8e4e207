package dev.multitap.presses;

import dev.multitap.keypad.Rejection;
import dev.multitap.presses.Senders.Entry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gathers the events of many senders into messages, in bounded memory. Events go in, and {@link
 * #takeFinished} gives what has ended.
 *
 * <p>A sender's own times show the silences between its presses. The silence after its last press
 * is measured by the <i>listening time</i>, which the caller counts only while no event is waiting
 * to be read. So no sender's clock, and no backlog, can end another sender's message.
 */
public final class Gatherer {
  /** How long a sender is known after its message, so that late presses can be refused. */
  private static final long REMEMBERED_MILLIS = Duration.ofHours(1).toMillis();

  /** So many closed messages may wait for stragglers at once. */
  private static final int MAX_CLOSED = 4096;

  private final Rules rules;
  private final @Nullable BiConsumer<String, byte @Nullable []> store;
  private final Senders open;
  private final Senders ended;

  /** The senders with a closed message, each with the round in which it began to wait. */
  private final Map<String, Long> closed = new LinkedHashMap<>();

  private final List<Message> finished = new ArrayList<>();

  /** Counts the calls of {@link #endClosed}. */
  private long round;

  private long listeningMillis;
  private long shortestIdle = Long.MAX_VALUE;

  /** The store, if any, is given each session that changes, and null for one that is forgotten. */
  public Gatherer(Rules rules, @Nullable BiConsumer<String, byte @Nullable []> store) {
    this.rules = rules;
    this.store = store;
    this.open = new Senders(rules.maxOpen(), rules.maxOpenBytes());
    this.ended =
        new Senders(
            Math.max(1, Math.min(rules.maxOpen(), Rules.USUAL_MAX_OPEN) / 2),
            Math.min(rules.maxOpenBytes(), 48 << 20) / 4);
  }

  /**
   * Takes up a session that was stored. Its silence starts afresh.
   *
   * @throws IllegalArgumentException if a later release has stored it
   */
  public void restore(String sender, byte[] stored) {
    Entry entry = openEntry(sender);
    entry.stored = stored;
    requeue(entry, sessionOf(entry));
  }

  /** Returns false if the event only repeats one of a message that has ended. */
  public boolean add(String sender, Event event, long listeningMillis) {
    this.listeningMillis = listeningMillis;
    Entry entry = openEntry(sender);
    Session session = sessionOf(entry);
    boolean isNews = session.add(event);
    save(entry, session);
    if (closed.size() > MAX_CLOSED) {
      change(closed.keySet().iterator().next(), Session::endClosed);
    }
    while (open.isOverfull()) {
      Entry eldest = open.eldest();
      change(eldest.name, isSilent(eldest) ? Session::endInSilence : Session::evict);
    }
    return isNews;
  }

  /** Has a sender's open message refused when it ends, if there is one. */
  public void refuse(String sender, Rejection reason) {
    change(sender, session -> session.refuse(reason));
  }

  /** Ends the closed messages that were already waiting for stragglers at the last call. */
  public void endClosed() {
    closed.entrySet().stream()
        .takeWhile(waiting -> waiting.getValue() < round)
        .map(Map.Entry::getKey)
        .toList()
        .forEach(sender -> change(sender, Session::endClosed));
    round++;
  }

  /** Ends every closed message, since no straggler will come. */
  public void endClosedNow() {
    List.copyOf(closed.keySet()).forEach(sender -> change(sender, Session::endClosed));
  }

  /** Ends up to so many messages whose senders have been silent for the idle time. */
  public void endSilent(long listeningMillis, int atMost) {
    this.listeningMillis = listeningMillis;
    silentFor(open, shortestIdle)
        .filter(this::isSilent)
        .limit(atMost)
        .toList()
        .forEach(entry -> change(entry.name, Session::endInSilence));
    silentFor(ended, REMEMBERED_MILLIS).limit(atMost).toList().forEach(this::forget);
  }

  /**
   * Ends about so many messages, as at the end of the input. Once none is left, it forgets every
   * sender.
   */
  public void endAll(int atMost) {
    endClosedNow();
    while (finished.size() < atMost && openCount() > 0) {
      change(open.eldest().name, Session::endInSilence);
    }
    if (openCount() == 0) {
      List.copyOf(ended.all()).forEach(this::forget);
    }
  }

  /** The messages that have ended since the last call. */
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

  /** A sender's messages as they would be if they ended now. */
  public List<Message> peek(String sender) {
    Entry entry = open.get(sender);
    return entry == null ? List.of() : sessionOf(entry).peek();
  }

  /** The messages under way, as they would be if they ended now. */
  public Stream<Message> peekAll() {
    return open.all().stream().flatMap(entry -> sessionOf(entry).peek().stream());
  }

  private Stream<Entry> silentFor(Senders senders, long millis) {
    return senders.all().stream().takeWhile(entry -> listeningMillis - entry.heardAt >= millis);
  }

  private boolean isSilent(Entry entry) {
    return listeningMillis - entry.heardAt >= entry.idleMillis;
  }

  private Entry openEntry(String sender) {
    Entry entry = open.get(sender);
    if (entry == null) {
      entry = ended.get(sender);
      if (entry == null) {
        entry = new Entry(sender);
      } else {
        ended.remove(entry);
      }
      open.add(entry);
    }
    return entry;
  }

  private Session sessionOf(Entry entry) {
    if (entry.session != null) {
      return entry.session;
    }
    Session session = new Session(entry.name, rules, finished);
    return entry.stored == null ? session : SessionCodec.read(entry.stored, session);
  }

  private void change(String sender, Consumer<Session> action) {
    Entry entry = open.get(sender);
    if (entry != null) {
      Session session = sessionOf(entry);
      action.accept(session);
      save(entry, session);
    }
  }

  /** A session that is stored lies on the heap only once, as the bytes that the store holds too. */
  private void save(Entry entry, Session session) {
    if (store == null) {
      entry.session = session;
    } else {
      entry.stored = SessionCodec.write(session);
      store.accept(entry.name, entry.stored);
    }
    requeue(entry, session);
    while (ended.isOverfull()) {
      forget(ended.eldest());
    }
  }

  /** Puts a sender, who is among the open ones, in the queues in which its session belongs. */
  private void requeue(Entry entry, Session session) {
    entry.heardAt = listeningMillis;
    entry.idleMillis = session.idleMillis();
    shortestIdle = Math.min(shortestIdle, entry.idleMillis);
    open.resize(entry, session.bytes());
    if (session.hasClosed) {
      closed.putIfAbsent(entry.name, round);
    } else if (!closed.isEmpty()) {
      closed.remove(entry.name);
    }
    if (!session.isOpen()) {
      open.remove(entry);
      ended.add(entry);
    }
  }

  private void forget(Entry entry) {
    ended.remove(entry);
    if (store != null) {
      store.accept(entry.name, null);
    }
  }
}
