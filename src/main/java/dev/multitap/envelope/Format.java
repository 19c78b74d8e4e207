package dev.multitap.envelope;

import dev.multitap.keypad.Rejection;
import org.jspecify.annotations.Nullable;

/** One way in which values hold their keys. Safe to share between threads. */
public interface Format {
  /** The headers of the record that a value came in. */
  @FunctionalInterface
  interface HeaderLookup {
    HeaderLookup NONE = name -> null;

    byte @Nullable [] last(String name);
  }

  /** Finds the keys. A value that is at fault gives {@link Envelope.Faulty}, never an exception. */
  Envelope open(byte[] value, HeaderLookup headers);

  /** The smallest value that holds these keys, which must be UTF-8. */
  default byte[] wrap(byte[] keys) {
    return keys;
  }

  /** A row of a file with its error in place of a text, or null if there is nothing to print. */
  default byte @Nullable [] withError(byte[] row, long line, Rejection rejection) {
    return null;
  }

  /** Places a fault of the keys within their row. */
  default Rejection locate(byte[] row, Envelope.Opened envelope, Rejection rejection) {
    return rejection;
  }
}
