package dev.multitap.presses;

import dev.multitap.keypad.Dialect;
import org.jspecify.annotations.Nullable;

/**
 * Step 3: one message as far as it has come. It is given events in the order of their times, and
 * says where the next message begins. It only counts them, and so takes constant time and space.
 *
 * <p>A draft is <i>closed</i> once something other than silence has ended it, such as a hang-up.
 */
final class Draft {
  private int events;
  private int presses;
  private long first = Long.MAX_VALUE;
  private long last = Long.MIN_VALUE;
  private @Nullable String dialectName;
  private long idleMillis;
  private @Nullable String lastKey;
  private long lastReportAt;
  private boolean isEscaping;
  private boolean isClosed;
  private Ending ending = Ending.SILENCE;

  Draft(Rules rules) {
    idleMillis = rules.of(null).idleMillis;
  }

  /** Whether the next event belongs here. If not, the caller must {@link #endBefore} it. */
  boolean takes(Event event, Rules rules) {
    if (!(event instanceof Event.Press press)) {
      return isClosed ? event instanceof Event.Release : isInTime(event);
    }
    return verdictOn(press, rules) != Repeats.Verdict.NEW
        || (!isClosed && isInTime(press) && !changesDialect(press, rules));
  }

  void add(Event event, Rules rules) {
    events++;
    if (event.isTimed()) {
      first = Math.min(first, event.millis());
      last = Math.max(last, event.millis());
    }
    if (event instanceof Event.Press press) {
      if (verdictOn(press, rules) != Repeats.Verdict.BOUNCE) {
        count(press, rules);
      }
      lastKey = press.key();
      lastReportAt = press.millis();
    }
    if (event.ends()) {
      close(Ending.EVENT);
    }
  }

  /**
   * Notes why the next event starts a new draft. A hang-up after the idle time closes this one,
   * with silence as its ending. An event within the idle time can only have changed the dialect.
   */
  void endBefore(Event next) {
    if (next instanceof Event.End) {
      close(Ending.SILENCE);
    } else if (isInTime(next)) {
      close(Ending.DIALECT);
    }
  }

  /** Closes the draft. If it is closed already, it keeps its first reason. */
  void close(Ending reason) {
    ending = isClosed ? ending : reason;
    isClosed = true;
  }

  /** Whether a time lies within this message, or no more than the idle time from it. */
  boolean reaches(long millis) {
    return !isTimed() || (millis >= first - idleMillis && millis <= last + idleMillis);
  }

  /** Whether a press may be a report that the last key is still down. */
  boolean mayBeHeldKey(Event.Press press, Timing timing) {
    long gap = press.millis() - last;
    return isTimed() && press.key().equals(lastKey) && gap > 0 && gap <= timing.repeatMillis();
  }

  int events() {
    return events;
  }

  /** The dialect's name as its presses gave it. */
  @Nullable String dialectName() {
    return dialectName;
  }

  long idleMillis() {
    return idleMillis;
  }

  boolean isClosed() {
    return isClosed;
  }

  Ending ending() {
    return ending;
  }

  boolean isTimed() {
    return first <= last;
  }

  long first() {
    return first;
  }

  long last() {
    return last;
  }

  private void count(Event.Press press, Rules rules) {
    presses++;
    dialectName = dialectName == null ? press.dialect() : dialectName;
    DialectRules dialect = rules.of(dialectName);
    idleMillis = dialect.idleMillis;
    DialectRules.Control control =
        isEscaping ? DialectRules.Control.NONE : dialect.controlOf(press.key());
    isEscaping = control == DialectRules.Control.ESCAPE;
    if (control == DialectRules.Control.SEND) {
      close(Ending.SEND);
    } else if (presses >= dialect.maxPresses) {
      close(Ending.COUNT);
    }
  }

  private Repeats.Verdict verdictOn(Event.Press press, Rules rules) {
    return press.key().equals(lastKey)
        ? Repeats.ofSameKey(press, press.millis() - lastReportAt, rules.timing)
        : Repeats.Verdict.NEW;
  }

  private boolean isInTime(Event event) {
    return !event.isTimed() || reaches(event.millis());
  }

  /** A press that names no dialect is in that of its message. */
  private boolean changesDialect(Event.Press press, Rules rules) {
    String name = press.dialect();
    if (presses == 0 || name == null || name.equals(dialectName)) {
      return false;
    }
    Dialect own = rules.of(dialectName).dialect;
    return own == null ? dialectName != null : !own.equals(rules.of(name).dialect);
  }
}
