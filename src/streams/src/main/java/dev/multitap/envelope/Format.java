package dev.multitap.envelope;

import static java.util.Objects.requireNonNullElse;

import dev.multitap.keypad.Rejection;
import java.util.Map;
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

  /**
   * Fetches what it will take to open a value and to write its text, so that a caller can choose
   * where to wait.
   *
   * @return whether that took a request
   * @throws TryAgainException if it cannot be had now
   */
  default boolean prepare(byte[] value, HeaderLookup headers) {
    return false;
  }

  /**
   * The output for a value that was {@link Envelope.Skipped}. It has no text, but has the same
   * schema as the outputs that do.
   */
  default byte[] withoutText(byte[] value, HeaderLookup headers) {
    return value;
  }

  /** The headers to replace on a value's output, such as one that holds its schema's id. */
  default Map<String, byte[]> changedHeaders(byte[] value, HeaderLookup headers) {
    return Map.of();
  }

  /** A value that is not text, as JSON for people to read. Otherwise, or if it is damaged, null. */
  default byte @Nullable [] asJson(byte[] value, HeaderLookup headers) {
    return null;
  }

  /** What to show of a value where there is little room: its content, without any schema. */
  default byte[] content(byte[] value, HeaderLookup headers) {
    return requireNonNullElse(asJson(value, headers), value);
  }

  /** The smallest value that holds these keys, which must be UTF-8. */
  default byte[] wrap(byte[] keys) {
    return keys;
  }

  /** A row of a file with its error in place of a text, or null if there is nothing to print. */
  default byte @Nullable [] withError(byte[] row, long line, Rejection rejection) {
    return null;
  }

  /** Turns a fault's position within the keys into the position to report for their row. */
  default Rejection locate(byte[] row, Envelope.Opened envelope, Rejection rejection) {
    return rejection;
  }
}
