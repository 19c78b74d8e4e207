package dev.multitap.presses;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.multitap.envelope.DialectChoice;
import dev.multitap.keypad.Dialect;
import dev.multitap.keypad.Presses;
import dev.multitap.keypad.Rejection;
import dev.multitap.keypad.Result;
import dev.multitap.text.Time;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A message that its sender is still typing. Its presses lie in the order in which they came. */
final class OpenMessage {
  byte[] origin;
  @Nullable String dialect;

  /** That of its first time, or null while it has none. */
  Time.@Nullable Form form;

  /** Writers leave out a fraction of zero, so the finest of its times shows the clock's step. */
  long precision = Long.MAX_VALUE;

  long first;
  long last;
  long latestArrival;

  /** Why it will be refused. */
  @Nullable Rejection fault;

  boolean regrouped;
  int count;

  /** As they are stored, so that storing a message after each press is one copy. */
  ByteBuffer presses = ByteBuffer.allocate(8 * Press.FIXED_BYTES);

  OpenMessage(byte[] origin, @Nullable String dialect) {
    this.origin = origin;
    this.dialect = dialect;
  }

  boolean isTimed() {
    return form != null;
  }

  /** Whether a time lies within this message, or no more than the idle time from it. */
  boolean reaches(long millis, long idleMillis) {
    return millis >= first - idleMillis && millis <= last + idleMillis;
  }

  /** The first reason is kept. */
  void refuse(@Nullable Rejection reason) {
    fault = fault == null ? reason : fault;
  }

  void add(Press press) {
    byte[] key = press.key().getBytes(UTF_8);
    if (presses.remaining() < Press.FIXED_BYTES + key.length) {
      presses =
          ByteBuffer.allocate(presses.position() * 3 / 2 + Press.FIXED_BYTES + key.length)
              .put(presses.flip());
    }
    presses
        .putLong(press.millis())
        .putInt(press.fingerprint())
        .putInt(press.sequence())
        .put((byte) key.length)
        .put(key);
    first = count == 0 ? press.millis() : Math.min(first, press.millis());
    last = count == 0 ? press.millis() : Math.max(last, press.millis());
    latestArrival = press.millis();
    count++;
  }

  List<Press> presses() {
    List<Press> all = new ArrayList<>(count);
    for (ByteBuffer in = presses.duplicate().flip(); in.hasRemaining(); ) {
      long millis = in.getLong();
      int fingerprint = in.getInt();
      int sequence = in.getInt();
      byte[] key = new byte[in.get()];
      in.get(key);
      all.add(new Press(new String(key, UTF_8), millis, fingerprint, sequence));
    }
    return all;
  }

  /** A message like this one with only some of its presses, or null if that leaves none. */
  @Nullable OpenMessage only(Predicate<Press> wanted) {
    OpenMessage part = new OpenMessage(origin, dialect);
    part.form = form;
    part.precision = precision;
    part.fault = fault;
    presses().stream().filter(wanted).forEach(part::add);
    part.regrouped = regrouped || part.count < count;
    return part.count == 0 ? null : part;
  }

  /** The presses by their times, with each event that came twice only once. */
  private List<Press> sorted(List<Press> asTheyCame) {
    List<Press> sorted = new ArrayList<>(asTheyCame);
    sorted.sort(Comparator.comparingLong(Press::millis));
    if (precision == 0 && hasEqualTimes(sorted)) {
      Set<Press> seen = new HashSet<>();
      sorted.removeIf(
          press ->
              press.fingerprint() != 0
                  && !seen.add(new Press(press.key(), press.millis(), press.fingerprint(), 0)));
    }
    return sorted;
  }

  private static boolean hasEqualTimes(List<Press> sorted) {
    for (int i = 1; i < sorted.size(); i++) {
      if (sorted.get(i).millis() == sorted.get(i - 1).millis()) {
        return true;
      }
    }
    return false;
  }

  /** Whether its last press is the dialect's send key. */
  boolean isSent(Dialect chosen) {
    return typedIn(chosen, sorted(presses())).isSent();
  }

  private static Presses typedIn(Dialect chosen, List<Press> sorted) {
    Presses typed = new Presses(chosen);
    sorted.forEach(press -> typed.add(press.key(), press.millis()));
    return typed;
  }

  Gathered gather(String session, Rules rules) {
    return gather(session, rules, presses());
  }

  /** For a caller who already has the {@link #presses}. */
  Gathered gather(String session, Rules rules, List<Press> asTheyCame) {
    List<Press> sorted = sorted(asTheyCame);
    int[] sequences = new int[count];
    Arrays.setAll(sequences, i -> asTheyCame.get(i).sequence());
    DialectChoice.Answer answer = rules.dialect(dialect);
    Result keys = fault;
    if (keys == null) {
      // Presses with no times are all at 0, on a clock that cannot be trusted.
      keys =
          answer instanceof DialectChoice.Found found
              ? typedIn(found.dialect(), sorted).keys(isTimed() ? precision : 1)
              : ((DialectChoice.NotFound) answer).rejection();
    }
    boolean hasTime = form != null && !new Time(first, precision, form).isPartial();
    return new Gathered(
        session,
        origin,
        hasTime ? first : null,
        dialect,
        answer.dialect(),
        keys,
        () -> PressLog.write(sorted(presses()), precision == 0),
        sequences,
        regrouped);
  }
}
