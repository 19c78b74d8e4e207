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

/** Knows a file that holds some of what was sent, wherever it starts and in either order. */
final class Overlaps {
  /** Fewer rows than this may be the same in two files by chance. */
  static final int SHORTEST = 16;

  private static final int SAMPLES_OF_EACH_KIND = 64;
  private static final int LEAST_STRIDE = 4;
  private static final int MAX_FILTER_BITS = 1 << 27;
  private static final long BASE = 0x9E3779B97F4A7C15L;

  /** The less its rows differ, the longer a stretch must be to tell anything. */
  private record Kind(int rows, int differentRows) {}

  private static final List<Kind> KINDS = List.of(new Kind(SHORTEST, 13), new Kind(128, 3));

  private Overlaps() {}

  /**
   * The hashes of some stretches that start at a sent row. They are evenly spread, and include the
   * last.
   */
  static long[] sample(LongBuffer rows, BitSet sent) {
    int stride = Math.max(LEAST_STRIDE, sent.length() / SAMPLES_OF_EACH_KIND);
    LongStream.Builder samples = LongStream.builder();
    for (Kind kind : KINDS) {
      int last = sent.length() - kind.rows;
      for (int next = 0; last >= 0 && next < last + stride; next += stride) {
        int start = Math.min(sent.nextSetBit(Math.min(next, last)), last);
        long[] stretch = new long[kind.rows];
        rows.get(start, stretch);
        if (sent.get(start) && LongStream.of(stretch).distinct().count() >= kind.differentRows) {
          samples.add(LongStream.of(stretch).reduce(0, (hash, row) -> hash * BASE + row));
        }
      }
    }
    return samples.build().distinct().toArray();
  }

  /** A bookmark that has sampled a stretch of the rows that would now be sent. */
  static Optional<Bookmark> findShared(LongBuffer rows, BitSet sent, Collection<Bookmark> others) {
    if (others.isEmpty()) {
      return Optional.empty();
    }
    // All the samples would not fit a small heap as a map, so a filter picks the few that may
    // match.
    int bits = (int) Math.min(MAX_FILTER_BITS, 256L * (rows.limit() - sent.cardinality() + 1));
    BitSet filter = new BitSet(bits);
    forEachUnsent(rows, sent, hash -> filter.set(Math.floorMod(hash >> Integer.SIZE, bits)));
    Map<Long, Bookmark> likely = new HashMap<>();
    for (Bookmark other : others) {
      LongStream.of(other.samples())
          .filter(hash -> filter.get(Math.floorMod(hash >> Integer.SIZE, bits)))
          .forEach(hash -> likely.put(hash, other));
    }
    Set<Bookmark> shared = new HashSet<>();
    if (!likely.isEmpty()) {
      forEachUnsent(
          rows, sent, hash -> Optional.ofNullable(likely.get(hash)).ifPresent(shared::add));
    }
    return shared.stream().findAny();
  }

  /** Whether a file's first rows are those of another, all of them or enough to rule out chance. */
  static boolean startAlike(LongBuffer rows, long[] head) {
    long[] same =
        IntStream.range(0, Math.min(rows.limit(), head.length))
            .filter(row -> rows.get(row) == head[row])
            .mapToLong(rows::get)
            .toArray();
    return same.length == SHORTEST || LongStream.of(same).distinct().count() >= SHORTEST / 2;
  }

  private static void forEachUnsent(LongBuffer rows, BitSet sent, LongConsumer action) {
    for (int start = sent.nextClearBit(0); start < rows.limit(); ) {
      int next = sent.nextSetBit(start);
      LongBuffer run = rows.slice(start, (next < 0 ? rows.limit() : next) - start);
      for (Kind kind : KINDS) {
        roll(run::get, run.limit(), kind.rows, action);
        roll(row -> run.get(run.limit() - 1 - row), run.limit(), kind.rows, action);
      }
      start = sent.nextClearBit(start + run.limit());
    }
  }

  /** Gives the hash of each stretch of this length. */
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
        action.accept(hash);
      }
    }
  }
}
