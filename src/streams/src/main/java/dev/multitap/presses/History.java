package dev.multitap.presses;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/**
 * The latest messages of one sender that have been handed on. By them, a repeat of one of their
 * events is dropped, and a press that comes too late for one is refused.
 */
final class History {
  static final History EMPTY = new History(List.of());
  private static final int FEWEST_SPANS = 4;
  private static final int MOST_SPANS = 64;
  private static final int BYTES_EACH_SPAN = 32;

  /**
   * A message that has been handed on.
   *
   * @param first the time of its first event, or 0 if it had no times
   * @param isClosed whether something other than silence ended it, such as a hang-up. It is always
   *     true if the message had no times
   * @param lastKey that of its last press, if its times are exact
   * @param hashes the short hashes of its events, in ascending order
   * @param lowestNumber of its presses, if they went by numbers, or else 0
   * @param highestNumber of its presses and of the event that ended it
   */
  record Span(
      long first,
      long last,
      boolean isClosed,
      @Nullable String lastKey,
      int[] hashes,
      long lowestNumber,
      long highestNumber) {
    /** Empty if there is nothing to remember. Losses alone make no later press late. */
    static Optional<Span> of(Draft draft, List<Event> events) {
      int[] hashes = new int[events.size()];
      int count = 0;
      Event.Press first = null;
      Event.Press last = null;
      long highestNumber = 0;
      for (Event event : events) {
        if (Repeats.identityOf(event).isPresent()) {
          hashes[count++] = event.fingerprint().shortHash();
        }
        highestNumber = Math.max(highestNumber, event.fingerprint().number());
        if (event instanceof Event.Press press) {
          first = first == null ? press : first;
          last = press;
        }
      }
      if (draft.isTimed() ? last == null && !draft.isClosed() : count == 0) {
        return Optional.empty();
      }
      Arrays.sort(hashes, 0, count);
      return Optional.of(
          new Span(
              draft.isTimed() ? draft.first() : 0,
              draft.isTimed() ? draft.last() : 0,
              draft.isClosed() || !draft.isTimed(),
              last == null || !last.isExact() ? null : last.key(),
              Arrays.copyOf(hashes, count),
              first == null ? 0 : first.fingerprint().number(),
              last == null ? 0 : highestNumber));
    }

    private boolean isNear(long millis, long idleMillis) {
      return millis >= first - idleMillis && millis <= last + idleMillis;
    }

    /** Whether a press repeats this message's last key. Any other event is {@code NEW}. */
    private Repeats.Verdict verdictOn(Event event, Timing timing) {
      return event instanceof Event.Press press
              && press.key().equals(lastKey)
              && press.millis() >= last
          ? Repeats.ofSameKey(press, press.millis() - last, timing)
          : Repeats.Verdict.NEW;
    }
  }

  /** The most recent first. */
  final List<Span> spans;

  /** The latest time in any of them. Most events come long after it, and need no look at any. */
  final long end;

  /** About what it takes when it is stored. */
  final int bytes;

  History(List<Span> spans) {
    long latest = Long.MIN_VALUE;
    int size = 0;
    for (Span span : spans) {
      latest = Math.max(latest, span.last);
      size += bytesOf(span);
    }
    this.spans = spans;
    this.end = latest;
    this.bytes = size;
  }

  /**
   * This history with a new message in front. To save room, messages more than the idle time away
   * from it lose their hashes, and the oldest are dropped.
   */
  History with(Span span, long idleMillis, int maxBytes) {
    List<Span> kept = new ArrayList<>(List.of(span));
    int size = bytesOf(span);
    for (Span old : spans) {
      boolean isRecent = old.isNear(span.first, idleMillis);
      Span slim =
          isRecent
              ? old
              : new Span(old.first, old.last, old.isClosed, null, ArrayUtils.EMPTY_INT_ARRAY, 0, 0);
      size += bytesOf(slim);
      if (kept.size() < (isRecent ? MOST_SPANS : FEWEST_SPANS) && size <= maxBytes) {
        kept.add(slim);
      }
    }
    return new History(List.copyOf(kept));
  }

  /** The message that holds an event already, as a duplicate or as a bounce of its last key. */
  @Nullable Span holderOf(Event event, Timing timing, long idleMillis) {
    for (Span span : spans) {
      boolean isDuplicate =
          span.isNear(event.millis(), event.fingerprint().isOfId() ? idleMillis : 0)
              && event.fingerprint().kind() != Fingerprint.Kind.NONE
              && Arrays.binarySearch(span.hashes, event.fingerprint().shortHash()) >= 0;
      if (isDuplicate || span.verdictOn(event, timing) == Repeats.Verdict.BOUNCE) {
        return span;
      }
    }
    return null;
  }

  /** The message that an event would have belonged to, had it come in time. */
  @Nullable Span missedBy(Event event, Timing timing, long idleMillis) {
    for (Span span : event.isTimed() ? spans : List.<Span>of()) {
      if (span.isNear(event.millis(), idleMillis)
          && ((!span.isClosed && !hasEndBetween(span.last, event.millis()))
              || event.millis() < span.last
              || span.verdictOn(event, timing) == Repeats.Verdict.DOUBTFUL)) {
        return span;
      }
    }
    return null;
  }

  /** Whether an event's number lies among those of the last message, which lacks it. */
  boolean hasGapFor(Event event) {
    long number = event.fingerprint().number();
    return !spans.isEmpty()
        && number > spans.get(0).lowestNumber
        && number < spans.get(0).highestNumber;
  }

  /**
   * This history with one message extended to include a time. A bounce or a late press extends its
   * message, so that the next one in a series is recognized too.
   */
  History stretched(Span span, long millis) {
    Span longer =
        new Span(
            Math.min(span.first, millis),
            Math.max(span.last, millis),
            span.isClosed,
            span.lastKey,
            span.hashes,
            span.lowestNumber,
            span.highestNumber);
    return new History(spans.stream().map(each -> each.equals(span) ? longer : each).toList());
  }

  /**
   * Whether a closed message, such as a hang-up, ends between two times. A press after that starts
   * a new call, and is not late for the message before it.
   */
  private boolean hasEndBetween(long from, long to) {
    return spans.stream().anyMatch(span -> span.isClosed && span.last > from && span.last <= to);
  }

  private static int bytesOf(Span span) {
    return BYTES_EACH_SPAN + Integer.BYTES * span.hashes.length;
  }
}
