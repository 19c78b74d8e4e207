package dev.multitap.presses;

import dev.multitap.keypad.Rejection;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Step 2: tells a second press from a second report of the first. There are three kinds of repeat.
 *
 * <ul>
 *   <li>A <i>duplicate</i> has the same bytes or the same id as an earlier event. It is dropped.
 *   <li>A <i>bounce</i> is the same key again within the debounce time. It is dropped too.
 *   <li>A key that comes again sooner than a finger can press it, where the user has not said what
 *       that means, is <i>doubtful</i>. Its message is refused.
 * </ul>
 */
final class Repeats {
  enum Verdict {
    NEW,
    BOUNCE,
    DOUBTFUL
  }

  private Repeats() {}

  /** What an event shares with its duplicates and with nothing else. Empty if none can be known. */
  static OptionalLong identityOf(Event event) {
    Fingerprint fingerprint = event.fingerprint();
    if (fingerprint.isOfId()) {
      return OptionalLong.of(fingerprint.hash());
    }
    // Two presses within one second of a coarse clock may well have the same bytes.
    return fingerprint.kind() == Fingerprint.Kind.BYTES && event.isExact()
        ? OptionalLong.of((event.millis() << Integer.SIZE) | fingerprint.hash())
        : OptionalLong.empty();
  }

  /** Judges a press that comes {@code gapMillis} after the last report of the same key. */
  static Verdict ofSameKey(Event.Press press, long gapMillis, Timing timing) {
    if (press.isExact() && timing.bounces(gapMillis)) {
      return Verdict.BOUNCE;
    }
    Fingerprint fingerprint = press.fingerprint();
    // A record's timestamp says when it was sent, so only an event's own time raises a doubt.
    boolean isDoubtful =
        timing.debounce() == null
            ? fingerprint.kind() == Fingerprint.Kind.BYTES
                && press.isExact()
                && gapMillis <= Timing.QUICKEST_MILLIS
            : !fingerprint.isOfId() && timing.bounces(gapMillis - press.time().precision());
    return isDoubtful ? Verdict.DOUBTFUL : Verdict.NEW;
  }

  /**
   * Why a press that is no bounce cannot be trusted, or null.
   *
   * @param reports the presses and bounces before it in its message
   */
  static @Nullable Rejection doubtAbout(
      Event.Press press, List<Event.Press> reports, Timing timing) {
    for (int i = reports.size() - 1; i >= 0; i--) {
      long gap = press.millis() - reports.get(i).millis();
      boolean isNextToIt = i == reports.size() - 1;
      if (gap - press.time().precision() > timing.repeatMillis()
          || !(isNextToIt || press.isExact())) {
        return null;
      } else if (reports.get(i).key().equals(press.key())) {
        return switch (press.fingerprint().isOfId() ? Verdict.NEW : ofSameKey(press, gap, timing)) {
          case NEW -> null;
          case BOUNCE -> Faults.bouncesPastAnotherKey(press.origin());
          case DOUBTFUL ->
              press.isExact()
                  ? Faults.repeated(press.origin())
                  : Faults.tooCoarseToDebounce(press.origin());
        };
      }
    }
    return null;
  }
}
