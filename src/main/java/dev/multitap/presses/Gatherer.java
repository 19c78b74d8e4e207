package dev.multitap.presses;

import dev.multitap.keypad.Rejection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Gathers the events of many senders into messages, in bounded memory.
 *
 * <p>A sender's own times show the silences between its presses. The silence after its last press
 * is measured by the <i>listening time</i>, which the caller counts only while no event is waiting
 * to be read. So no sender's clock, and no backlog, can end another sender's message.
 */
public final class Gatherer {
  /** How long a sender is known after its message, so that late presses can be refused. */
  private static final long REMEMBERED_MILLIS = Duration.ofHours(1).toMillis();

  private final Rules rules;
  private final SessionStore store;
  private final Consumer<Gathered> sink;
  private final Map<String, Sender> senders = new HashMap<>();
  private final Roster open;
  private final Roster ended;

  public Gatherer(Rules rules, SessionStore store, Consumer<Gathered> sink) {
    this.rules = rules;
    this.store = store;
    this.sink = sink;
    this.open = new Roster(rules.maxOpen(), rules.maxOpenBytes());
    this.ended = new Roster(Math.max(1, rules.maxOpen() / 2), rules.maxOpenBytes() / 4);
  }

  /** Takes up sessions that the store already holds. Their silence starts afresh. */
  public void restore(Iterator<Map.Entry<String, Session>> stored) {
    record Known(String name, long last, boolean isOpen, int size) {}
    List<Known> all = new ArrayList<>();
    stored.forEachRemaining(
        entry -> {
          Session session = entry.getValue();
          all.add(
              new Known(
                  entry.getKey(),
                  session.open == null ? 0 : session.open.last,
                  session.isOpen(),
                  session.size()));
        });
    all.sort(Comparator.comparingLong(Known::last));
    all.forEach(
        known ->
            (known.isOpen ? open : ended)
                .add(senders.computeIfAbsent(known.name, Sender::new), 0, known.size));
  }

  /** Returns false if the event only repeats one of a message that has ended. */
  public boolean add(String name, Event event, Origin origin, long listeningMillis) {
    Sender sender = senders.computeIfAbsent(name, Sender::new);
    SessionStep step = step(sender);
    boolean counted = step.apply(event, origin);
    save(sender, step.session(), listeningMillis);
    while (open.isOverfull()) {
      Sender eldest = open.eldest();
      SessionStep eviction = step(eldest);
      eviction.evict(event.time());
      save(eldest, eviction.session(), listeningMillis);
    }
    return counted;
  }

  /** Has a sender's open message refused when it ends, if there is one. */
  public void refuse(String name, Rejection reason) {
    Sender sender = senders.get(name);
    Session session = sender == null ? null : store.get(sender);
    if (sender != null && session != null && session.open != null) {
      session.open.refuse(reason);
      store.put(sender, session);
    }
  }

  /** Ends up to so many messages whose senders have been silent for the idle time. */
  public void endSilent(long listeningMillis, int atMost) {
    for (int i = 0; i < atMost && open.hasSilentSince(listeningMillis - rules.idleMillis()); i++) {
      end(open.eldest(), listeningMillis);
    }
    for (int i = 0; i < atMost && ended.hasSilentSince(listeningMillis - REMEMBERED_MILLIS); i++) {
      forget(ended.eldest());
    }
  }

  /** Ends every message and forgets every sender, as at the end of the input. */
  public void endAll() {
    while (open.count() > 0) {
      end(open.eldest(), 0);
    }
    while (ended.count() > 0) {
      forget(ended.eldest());
    }
  }

  public int openCount() {
    return open.count();
  }

  /** A sender's message as it would be if it ended now. */
  public Optional<Gathered> peek(String name) {
    return Optional.ofNullable(senders.get(name))
        .map(store::get)
        .map(session -> session.open)
        .map(message -> message.gather(name, rules));
  }

  /** The messages under way, as they would be if they ended now. */
  public Stream<Gathered> peekAll() {
    return open.senders().flatMap(sender -> peek(sender.name()).stream());
  }

  private void end(Sender sender, long listeningMillis) {
    SessionStep step = step(sender);
    step.endInSilence();
    save(sender, step.session(), listeningMillis);
  }

  private SessionStep step(Sender sender) {
    Session session = store.get(sender);
    return new SessionStep(sender.name(), session == null ? new Session() : session, rules, sink);
  }

  private void save(Sender sender, Session session, long listeningMillis) {
    (session.isOpen() ? open : ended).add(sender, listeningMillis, session.size());
    store.put(sender, session);
    while (ended.isOverfull()) {
      forget(ended.eldest());
    }
  }

  private void forget(Sender sender) {
    Roster.remove(sender);
    senders.remove(sender.name());
    store.put(sender, null);
  }
}
