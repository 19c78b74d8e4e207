package dev.multitap.presses;

import dev.multitap.keypad.Rejection;
import dev.multitap.text.Time;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is known of one sender: the message that is open, and the latest that have ended. */
public final class Session {
  /** A message that has ended. One that is not closed ended in silence. */
  record Span(long first, long last, boolean closed) {
    /** Stands for a message with no times that was cut off. */
    static final Span UNTIMED = new Span(Long.MIN_VALUE, Long.MIN_VALUE, true);

    boolean contains(@Nullable Time time, long idleMillis) {
      if (time == null || equals(UNTIMED)) {
        return time == null && equals(UNTIMED);
      }
      long millis = time.nearestTo(last);
      return millis >= first - idleMillis && (closed ? millis < last : millis <= last + idleMillis);
    }
  }

  /** A press that could not be read, and that may belong to the next message. */
  record Loss(Rejection reason, @Nullable Long millis) {}

  @Nullable OpenMessage open;
  @Nullable Loss loss;

  /** The latest first. */
  List<Span> ended = List.of();

  /** Those of the latest message that has ended, sorted. */
  int[] fingerprints = {};

  /** Whether a time has had a fraction, which makes this sender's whole numbers seconds too. */
  boolean countsSeconds;

  Session() {}

  /** Whether silence would change anything. */
  boolean isOpen() {
    return open != null || loss != null;
  }

  /** At least the length of its stored form. */
  int size() {
    return SessionCodec.size(this);
  }

  public byte[] toBytes() {
    return SessionCodec.write(this);
  }

  /** Throws an IllegalArgumentException if a later release has stored these bytes. */
  public static Session fromBytes(byte[] bytes) {
    return SessionCodec.read(bytes);
  }
}
