package dev.multitap.presses;

import dev.multitap.text.Time;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The messages of one sender that have ended. Most presses come long after them all, and {@code
 * latest} shows that without a look at any.
 *
 * @param spans the most recent first
 * @param fingerprints those of the most recent, sorted
 * @param latest the highest time in any span
 * @param storedBytes what the spans and the fingerprints take when stored
 */
record History(List<Span> spans, int[] fingerprints, long latest, int storedBytes) {
  static final History NONE = of(List.of(), new int[0]);

  private static final int REMEMBERED_SPANS = 4;

  /** A message that has ended. One that is not closed ended in silence. */
  record Span(long first, long last, boolean closed) {
    /** Stands for a message with no times that was cut off. */
    static final Span UNTIMED = new Span(Long.MIN_VALUE, Long.MIN_VALUE, true);

    static final int STORED_BYTES = 2 * Long.BYTES + 1;

    boolean contains(@Nullable Time time, long idleMillis) {
      if (time == null || equals(UNTIMED)) {
        return time == null && equals(UNTIMED);
      }
      long millis = time.nearestTo(last);
      return millis >= first - idleMillis && (closed ? millis < last : millis <= last + idleMillis);
    }
  }

  static History of(List<Span> spans, int[] fingerprints) {
    long latest = Long.MIN_VALUE;
    for (Span span : spans) {
      latest = Math.max(latest, span.last);
    }
    return new History(
        spans,
        fingerprints,
        latest,
        Span.STORED_BYTES * spans.size() + Integer.BYTES * fingerprints.length);
  }

  History with(Span span) {
    List<Span> more =
        new ArrayList<>(spans.subList(0, Math.min(spans.size(), REMEMBERED_SPANS - 1)));
    more.add(0, span);
    return of(List.copyOf(more), fingerprints);
  }

  History withFingerprints(int... others) {
    return of(spans, others);
  }

  History replacing(Span old, Span span) {
    return of(spans.stream().map(other -> other.equals(old) ? span : other).toList(), fingerprints);
  }

  /** The message that a press at this time would have belonged to. */
  @Nullable Span spanOf(@Nullable Time time, long idleMillis) {
    if (time == null || !time.isSurelyAfter(latest + idleMillis)) {
      for (Span span : spans) {
        if (span.contains(time, idleMillis)) {
          return span;
        }
      }
    }
    return null;
  }

  boolean hasEvent(int fingerprint, Time time) {
    return !time.isSurelyAfter(latest)
        && Arrays.binarySearch(fingerprints, fingerprint) >= 0
        && spans.stream().anyMatch(span -> time.nearestTo(span.last) <= span.last);
  }

  boolean hasEndAt(long millis) {
    return spans.stream().anyMatch(span -> span.last == millis);
  }
}
