package dev.multitap.presses;

import static java.util.Objects.requireNonNull;

import dev.multitap.keypad.Dialect;
import dev.multitap.keypad.ErrorCode;
import dev.multitap.keypad.Presses;
import dev.multitap.keypad.Rejection;
import dev.multitap.presses.History.Span;
import dev.multitap.presses.Session.Loss;
import dev.multitap.text.Time;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The rules for presses: what an event or a silence does to one sender's session. */
record SessionStep(String name, Session session, Rules rules, Consumer<Gathered> sink) {

  private static final Rejection LATE =
      new Rejection(
          ErrorCode.BAD_SYNTAX,
          "This press came too late for its message, which has ended without it; put the presses in"
              + " order, or raise the idle time.");
  private static final Rejection TOO_LONG =
      new Rejection(
          ErrorCode.TOO_LARGE,
          "The message has over "
              + Rules.MAX_PRESSES
              + " presses, or more than a record holds; split it.");
  private static final Rejection NO_ROOM =
      new Rejection(
          ErrorCode.TOO_LARGE,
          "Too many messages were open at once, so this one was cut off; lower the idle time.");

  /** Where a press came from that an open message already holds. */
  private record Stored(byte[] toBytes, int sequence) implements Origin {}

  /** Returns false if the event repeats one of a message that has ended, and so changes nothing. */
  boolean apply(Event event, Origin origin) {
    Time time = event.time() == null ? null : inSendersUnit(event.time());
    if (event.fault() != null) {
      lose(time, origin);
      return true;
    }
    if (time != null && session.history.hasEvent(event.fingerprint(), time)) {
      return false;
    }
    if (event.key() != null) {
      press(event, event.key(), time, origin);
    }
    if (event.ends()) {
      hangUp(time);
    }
    return true;
  }

  void endInSilence() {
    OpenMessage open = session.open;
    session.loss = null;
    if (open != null) {
      end(open, open.last, false);
    }
  }

  /**
   * Makes room. The message is whole only if a later event's time shows that its silence is over.
   */
  void evict(@Nullable Time now) {
    OpenMessage open = session.open;
    if (open != null
        && (now == null
            || !open.isTimed()
            || now.nearestTo(open.last) - open.last <= rules.idleMillis())) {
      open.refuse(NO_ROOM);
    }
    endInSilence();
    if (open != null && !open.isTimed()) {
      remember(Span.UNTIMED);
    }
  }

  private void press(Event event, String key, @Nullable Time time, Origin origin) {
    Span span = session.history.spanOf(time, rules.idleMillis());
    if (span != null) {
      refuseLate(span, event, key, time, origin);
      return;
    }
    OpenMessage open = messageFor(event, time, origin);
    add(open, key, time, event.fingerprint(), origin);
    Dialect dialect = rules.dialect(open.dialect).dialect();
    if (dialect != null && isSendKey(dialect, key)) {
      long millis = open.latestArrival;
      OpenMessage before = requireNonNull(open.only(press -> press.millis() <= millis));
      if (before.isSent(dialect)) {
        closeAt(open, millis, millis);
        return;
      }
    }
    if (open.count > Rules.MAX_PRESSES || session.size() > rules.maxMessageBytes()) {
      open.refuse(TOO_LONG);
      end(open, open.last, true);
      session.history = session.history.withFingerprints();
      session.loss = new Loss(TOO_LONG, time == null ? null : open.last);
    }
  }

  /** The open message if the press goes on with it, or else a new one. */
  private OpenMessage messageFor(Event event, @Nullable Time time, Origin origin) {
    OpenMessage open = session.open;
    if (open != null
        && time != null
        && open.isTimed()
        && !open.reaches(time.nearestTo(open.last), rules.idleMillis())) {
      end(open, open.last, false);
    } else if (open != null && changesDialect(open, event.dialect())) {
      end(open, open.last, true);
    }
    open = session.open == null ? new OpenMessage(origin.toBytes(), null) : session.open;
    open.dialect = open.dialect == null ? event.dialect() : open.dialect;
    Loss loss = session.loss;
    if (loss != null
        && (loss.millis() == null
            || time == null
            || Math.abs(time.nearestTo(loss.millis()) - loss.millis()) <= rules.idleMillis())) {
      open.refuse(loss.reason());
    }
    session.loss = null;
    session.open = open;
    return open;
  }

  private void add(
      OpenMessage open, String key, @Nullable Time time, int fingerprint, Origin origin) {
    if (open.count > 0 && open.isTimed() == (time == null)) {
      open.refuse(
          new Rejection(
              ErrorCode.BAD_SYNTAX,
              "The press at " + origin + " or one before it has no time; fill it in."));
    }
    long millis =
        time == null ? open.last : open.isTimed() ? time.nearestTo(open.last) : time.millis();
    if (time != null && !open.isTimed()) {
      open.form = time.form();
      open.first = millis;
      open.last = millis;
    } else if (time != null
        && time.isElapsed()
        && open.latestArrival - millis > rules.idleMillis()) {
      open.refuse(
          new Rejection(
              ErrorCode.BAD_SYNTAX,
              "The clock starts again at "
                  + origin
                  + "; put each run of it in a file of its own."));
    }
    if (millis < open.first) {
      open.origin = origin.toBytes();
    }
    open.precision = time == null ? open.precision : Math.min(open.precision, time.precision());
    open.add(new Press(key, millis, fingerprint, origin.sequence()));
  }

  private void hangUp(@Nullable Time time) {
    OpenMessage open = session.open;
    session.loss = null;
    if (open != null && (time == null || !open.isTimed())) {
      end(open, open.last, true);
    } else if (open != null && time != null) {
      // A hang-up that is stamped in whole seconds comes after every press of that second.
      long millis = time.nearestTo(open.last);
      closeAt(open, millis + Math.max(0, time.precision() - 1), millis);
    } else if (time != null && !session.history.hasEndAt(time.millis())) {
      remember(new Span(time.millis(), time.millis(), true));
    }
  }

  /** Ends the presses up to a time. Later ones came early, and start the next message. */
  private void closeAt(OpenMessage open, long upTo, long closedAt) {
    OpenMessage before = open.only(press -> press.millis() <= upTo);
    if (before != null) {
      end(
          before,
          Math.max(before.last, Math.min(closedAt, before.last + rules.idleMillis())),
          true);
      session.open = open.only(press -> press.millis() > upTo);
    }
  }

  private void end(OpenMessage message, long last, boolean closed) {
    session.open = null;
    List<Press> presses = message.presses();
    sink.accept(message.gather(name, rules, presses));
    if (message.isTimed()) {
      remember(new Span(message.first, last, closed));
    }
    session.history =
        session.history.withFingerprints(
            message.precision == 0 ? Press.fingerprints(presses) : new int[0]);
  }

  private void remember(Span span) {
    session.history = session.history.with(span);
  }

  /** With no time, a lost press may be the last of one message or the first of the next. */
  private void lose(@Nullable Time time, Origin origin) {
    Rejection reason =
        new Rejection(
            ErrorCode.BAD_SYNTAX,
            "The message lacks the press at " + origin + ", which was refused.");
    OpenMessage open = session.open;
    if (open != null
        && (time == null
            || !open.isTimed()
            || open.reaches(time.nearestTo(open.last), rules.idleMillis()))) {
      open.refuse(reason);
    }
    session.loss = new Loss(reason, time == null ? null : time.millis());
  }

  private void refuseLate(Span span, Event event, String key, @Nullable Time time, Origin origin) {
    OpenMessage alone = new OpenMessage(origin.toBytes(), event.dialect());
    add(alone, key, time, event.fingerprint(), origin);
    alone.refuse(LATE);
    sink.accept(alone.gather(name, rules));
    if (time != null && !span.closed()) {
      // The ended message goes on for as long as its presses do, and takes in any that it reaches.
      long millis = time.nearestTo(span.last());
      Span longer = new Span(Math.min(span.first(), millis), Math.max(span.last(), millis), false);
      session.history = session.history.replacing(span, longer);
      if (session.open != null && session.open.reaches(millis, rules.idleMillis())) {
        session.open.refuse(LATE);
      }
    }
  }

  private boolean changesDialect(OpenMessage open, @Nullable String named) {
    if (named == null || named.equals(open.dialect)) {
      return false;
    }
    Dialect current = rules.dialect(open.dialect).dialect();
    return current == null ? open.dialect != null : !current.equals(rules.dialect(named).dialect());
  }

  private static boolean isSendKey(Dialect dialect, String key) {
    Presses alone = new Presses(dialect);
    alone.add(key, 0);
    return alone.isSent();
  }

  /** The first time with a fraction shows that the whole numbers before it were seconds. */
  private Time inSendersUnit(Time time) {
    OpenMessage open = session.open;
    if (time.form() == Time.Form.DECIMAL && !session.countsSeconds) {
      session.countsSeconds = true;
      if (open != null && open.form == Time.Form.WHOLE) {
        session.open = null;
        open.presses().forEach(press -> pressAgain(open, press));
      }
    }
    return session.countsSeconds ? time.amongDecimals() : time;
  }

  private void pressAgain(OpenMessage from, Press press) {
    Time time = new Time(press.millis(), 0, Time.Form.WHOLE).amongDecimals();
    Origin origin = new Stored(from.origin, press.sequence());
    OpenMessage open =
        messageFor(new Event(null, press.key(), false, null, time, from.dialect, 0), time, origin);
    add(open, press.key(), time, press.fingerprint(), origin);
    open.refuse(from.fault);
    open.regrouped = true;
  }
}
