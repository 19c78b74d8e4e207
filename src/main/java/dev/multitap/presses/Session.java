package dev.multitap.presses;

import dev.multitap.keypad.Rejection;
import org.jspecify.annotations.Nullable;

/** What is known of one sender: the message that is open, and the latest that have ended. */
public final class Session {

  /** A press that could not be read, and that may belong to the next message. */
  record Loss(Rejection reason, @Nullable Long millis) {}

  @Nullable OpenMessage open;
  @Nullable Loss loss;

  History history = History.NONE;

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
