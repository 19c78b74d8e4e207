package dev.multitap.resume;

import java.nio.LongBuffer;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntToLongFunction;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * A summary of a file's rows, used to recognize a copy of it, even one that was edited or cut.
 *
 * @param head the {@linkplain SentRows marks} of its first rows
 * @param firstTime a hash of the first time in it and that row's sender, or 0 if it has no times
 * @param varied whether its sent rows differ enough for no other file to hold them by chance
 * @param samples the hashes of some stretches of its sent rows
 */
record Likeness(byte[] head, long firstTime, boolean varied, long[] samples) {
  /** Fewer rows than this may be the same in two files by chance. */
  static final int SHORTEST = 16;

  private static final int ROWS_COMPARED = 1024;
  private static final int SAMPLES_OF_EACH_KIND = 64;
  private static final int LEAST_STRIDE = 4;
  private static final int MAX_FILTER_BITS = 1 << 27;
  private static final long BASE = 0x9E3779B97F4A7C15L;

  /**
   * A run of consecutive rows, and how many of them must be distinct for a match not to be chance.
   * The fewer are distinct, the longer the run must be.
   */
  private record Stretch(int rows, int differentRows) {}

  private static final Stretch LONG = new Stretch(128, 3);
  private static final List<Stretch> SAMPLED = List.of(new Stretch(SHORTEST, 13), LONG);
  private static final List<Stretch> VARIED = List.of(new Stretch(SHORTEST, SHORTEST / 2), LONG);

  static Likeness of(Log log, BitSet sent) {
    LongBuffer rows = log.hashes();
    byte[] head = new byte[Math.min(SHORTEST, rows.limit())];
    IntStream.range(0, head.length).forEach(row -> head[row] = (byte) rows.get(row));
    return new Likeness(
        head, log.firstTime(), areVaried(sent.stream().mapToLong(rows::get)), sample(rows, sent));
  }

  static boolean areVaried(LongStream hashes) {
    long[] first = hashes.limit(ROWS_COMPARED).toArray();
    long different = LongStream.of(first).distinct().count();
    return VARIED.stream()
        .anyMatch(least -> first.length >= least.rows && different >= least.differentRows);
  }

  /** How many of a file's first rows, up to 16, have the same marks. */
  int firstRowsAlike(Log log) {
    int count = 0;
    while (count < Math.min(head.length, log.rows()) && head[count] == (byte) log.hashOf(count)) {
      count++;
    }
    return count;
  }

  /** Whether enough different rows at a file's start are in the same places to rule out chance. */
  boolean startsMuchLike(Log log) {
    int count = Math.min(head.length, log.rows());
    int alike = 0;
    for (int row = 0; row < count; row++) {
      alike += head[row] == (byte) log.hashOf(row) ? 1 : 0;
    }
    return alike >= SHORTEST / 2
        && IntStream.range(0, count)
                .filter(row -> head[row] == (byte) log.hashOf(row))
                .mapToLong(log::hashOf)
                .distinct()
                .count()
            >= SHORTEST / 2;
  }

  /**
   * A bookmark that has one of its samples among this file's unsent rows, read forwards or
   * backwards. Those rows were then probably sent from that bookmark's file.
   */
  static Optional<Bookmark> findShared(LongBuffer rows, BitSet sent, Collection<Bookmark> others) {
    int unsent = rows.limit() - sent.cardinality();
    if (others.isEmpty() || unsent < SHORTEST) {
      return Optional.empty();
    }
    // All the samples would not fit a small heap as a map, so a filter picks those that may match.
    int bits = (int) Math.min(MAX_FILTER_BITS, 256L * unsent);
    BitSet filter = new BitSet(bits);
    forEachUnsent(rows, sent, hash -> filter.set(Math.floorMod(hash >> Integer.SIZE, bits)));
    Map<Long, Bookmark> likely = new HashMap<>();
    for (Bookmark other : others) {
      for (long hash : other.likeness().samples) {
        if (filter.get(Math.floorMod(hash >> Integer.SIZE, bits))) {
          likely.put(hash, other);
        }
      }
    }
    Set<Bookmark> shared = new HashSet<>();
    if (!likely.isEmpty()) {
      forEachUnsent(
          rows, sent, hash -> Optional.ofNullable(likely.get(hash)).ifPresent(shared::add));
    }
    return shared.stream().findAny();
  }

  /**
   * Scrambles a stretch's hash one way, for storing. The rolling hash is a sum, so comparing those
   * of two overlapping stretches would reveal the rows in which they differ, such as a PIN.
   */
  static long seal(long rollingHash) {
    return SentRows.digestOf(1, SentRows.digestOf(0, rollingHash) >>> 1) ^ rollingHash;
  }

  /**
   * The sealed hashes of stretches spread evenly over the sent rows, up to the last. A stretch is
   * left out if it starts at an unsent row, or has too few distinct rows.
   */
  private static long[] sample(LongBuffer rows, BitSet sent) {
    int stride = Math.max(LEAST_STRIDE, sent.length() / SAMPLES_OF_EACH_KIND);
    LongStream.Builder samples = LongStream.builder();
    for (Stretch kind : SAMPLED) {
      int last = sent.length() - kind.rows;
      for (int next = 0; last >= 0 && next < last + stride; next += stride) {
        int start = Math.min(sent.nextSetBit(Math.min(next, last)), last);
        long[] stretch = new long[kind.rows];
        rows.get(start, stretch);
        if (sent.get(start) && LongStream.of(stretch).distinct().count() >= kind.differentRows) {
          samples.add(seal(LongStream.of(stretch).reduce(0, (hash, row) -> hash * BASE + row)));
        }
      }
    }
    return samples.build().distinct().toArray();
  }

  private static void forEachUnsent(LongBuffer rows, BitSet sent, LongConsumer action) {
    for (int start = sent.nextClearBit(0); start < rows.limit(); ) {
      int next = sent.nextSetBit(start);
      LongBuffer run = rows.slice(start, (next < 0 ? rows.limit() : next) - start);
      for (Stretch kind : SAMPLED) {
        roll(run::get, run.limit(), kind.rows, action);
        roll(row -> run.get(run.limit() - 1 - row), run.limit(), kind.rows, action);
      }
      start = sent.nextClearBit(start + run.limit());
    }
  }

  /** Gives the sealed hash of each stretch of this length. */
  private static void roll(IntToLongFunction rows, int count, int length, LongConsumer action) {
    long hash = 0;
    long weightOfDropped = 1;
    for (int row = 0; row < count; row++) {
      hash = hash * BASE + rows.applyAsLong(row);
      if (row < length) {
        weightOfDropped *= BASE;
      } else {
        hash -= weightOfDropped * rows.applyAsLong(row - length);
      }
      if (row >= length - 1) {
        action.accept(seal(hash));
      }
    }
  }
}
