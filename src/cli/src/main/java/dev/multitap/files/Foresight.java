package dev.multitap.files;

import static java.util.Objects.requireNonNull;

import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * The messages of presses that an earlier reading of the same rows has found. With them, each can
 * be handed on at its last row, which keeps the rows that are read but not yet sent few and close
 * together.
 */
public final class Foresight {
  /**
   * For each file and row, a hash of the message that ends there, or 0 if none does. It is positive
   * until that message is handed on, and negative afterwards.
   */
  private final Map<Integer, LongBuffer> hashes = new HashMap<>();

  /** Registers a file, with a buffer of zeros that has one slot for each row. */
  public void open(int file, LongBuffer zeros) {
    hashes.put(file, zeros);
  }

  public void close(int file) {
    hashes.remove(file);
  }

  public void expect(Row.OfKeys message) {
    set(message, hashOf(message));
  }

  boolean endsMessage(long number) {
    return get(number) > 0;
  }

  /** Whether this is a message that was expected. If so, it counts as handed on from now. */
  boolean claim(Row.OfKeys message) {
    boolean expected = get(message.place().lastNumber()) == hashOf(message);
    if (expected) {
      set(message, -hashOf(message));
    }
    return expected;
  }

  boolean wasHandedOn(Row.OfKeys message) {
    long known = get(message.place().lastNumber());
    return known < 0 && known == -hashOf(message);
  }

  private long get(long number) {
    LongBuffer rows = hashes.isEmpty() ? null : hashes.get(Place.fileOf(number));
    return rows != null && (int) number < rows.limit() ? rows.get((int) number) : 0;
  }

  private void set(Row.OfKeys message, long hash) {
    long last = message.place().lastNumber();
    requireNonNull(hashes.get(Place.fileOf(last))).put((int) last, hash);
  }

  private static long hashOf(Row.OfKeys message) {
    long rows = Integer.toUnsignedLong(Arrays.hashCode(message.place().numbers()));
    return (rows << 30 ^ Integer.toUnsignedLong(Arrays.hashCode(message.source()))) + 1;
  }
}
