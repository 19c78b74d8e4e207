package dev.multitap.topics;

import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A set of offsets in one partition, at one bit each. It is kept in chunks, to be stored in parts.
 */
final class OffsetSet {
  /** Stored marks depend on this number. */
  static final int CHUNK_OFFSETS = 8192;

  private final NavigableMap<Long, BitSet> chunks = new TreeMap<>();

  static long chunkOf(long offset) {
    return offset / CHUNK_OFFSETS;
  }

  void add(long offset) {
    chunks.computeIfAbsent(chunkOf(offset), absent -> new BitSet()).set(bitOf(offset));
  }

  boolean contains(long offset) {
    BitSet chunk = chunks.get(chunkOf(offset));
    return chunk != null && chunk.get(bitOf(offset));
  }

  long size() {
    return chunks.values().stream().mapToLong(BitSet::cardinality).sum();
  }

  void removeAll(OffsetSet other) {
    chunks.forEach(
        (number, chunk) -> chunk.andNot(other.chunks.getOrDefault(number, new BitSet())));
    chunks.values().removeIf(BitSet::isEmpty);
  }

  /** Removes the offsets below one, and returns the numbers of the chunks that this empties. */
  List<Long> removeBelow(long offset) {
    BitSet edge = chunks.get(chunkOf(offset));
    if (edge != null) {
      edge.clear(0, bitOf(offset));
    }
    Map<Long, BitSet> emptied = chunks.headMap(chunkOf(offset), edge != null && edge.isEmpty());
    List<Long> numbers = List.copyOf(emptied.keySet());
    emptied.clear();
    return numbers;
  }

  /** The bytes of a chunk, with its first offset in the lowest bit. Null means that it is empty. */
  byte @Nullable [] chunk(long number) {
    BitSet chunk = chunks.get(number);
    return chunk == null ? null : chunk.toByteArray();
  }

  void putChunk(long number, byte @Nullable [] bytes) {
    if (bytes == null) {
      chunks.remove(number);
    } else {
      chunks.put(number, BitSet.valueOf(bytes));
    }
  }

  private static int bitOf(long offset) {
    return (int) (offset % CHUNK_OFFSETS);
  }
}
