package dev.multitap.language;

import java.util.Arrays;

/** A tree of symbols in two arrays. Nodes are numbered breadth first, and siblings are sorted. */
final class Trie {
  static final int ROOT = 0;
  static final int ABSENT = -1;

  /**
   * The children of node n are the nodes from firstChild[n] up to firstChild[n + 1]. It leaves out
   * the last leaves.
   */
  private final int[] firstChild;

  final int[] symbols;
  final int highestSymbol;

  /**
   * A bit is set for the hash of each node and symbol that has a child. Most lookups find none, and
   * one read here spares them a binary search through memory that is not in the cache.
   */
  private final long[] mayHaveChild;

  private final int hashShift;

  Trie(int[] childCounts, int[] symbols) {
    this.symbols = symbols;
    int parents = symbols.length;
    while (parents > 1 && childCounts[parents - 1] == 0) {
      parents--;
    }
    firstChild = new int[parents + 1];
    firstChild[ROOT] = 1;

    // Eight to sixteen bits for each node.
    hashShift = Math.max(1, Integer.numberOfLeadingZeros(symbols.length) - 3);
    mayHaveChild = new long[(-1 >>> hashShift) / Long.SIZE + 1];
    int highest = symbols[ROOT];
    for (int node = 0; node < parents; node++) {
      firstChild[node + 1] = firstChild[node] + childCounts[node];
      for (int child = firstChild[node]; child < firstChild[node + 1]; child++) {
        int bit = hash(node, symbols[child]);
        mayHaveChild[bit / Long.SIZE] |= 1L << bit;
        highest = Math.max(highest, symbols[child]);
      }
    }
    highestSymbol = highest;
  }

  private int hash(int node, int symbol) {
    return ((node * 0x85EBCA6B + symbol) * 0x9E3779B1) >>> hashShift;
  }

  int size() {
    return symbols.length;
  }

  /** No node from this number on has a child. */
  int parentCount() {
    return firstChild.length - 1;
  }

  int firstChild(int node) {
    return firstChild[Math.min(node, parentCount())];
  }

  int childCount(int node) {
    return node < parentCount() ? firstChild[node + 1] - firstChild[node] : 0;
  }

  int child(int node, int symbol) {
    int bit = hash(node, symbol);
    if (node >= parentCount() || (mayHaveChild[bit / Long.SIZE] & (1L << bit)) == 0) {
      return ABSENT;
    }
    int first = firstChild[node];
    int end = firstChild[node + 1];
    // Where every word is a child, as under the root, each sits at its own number.
    if (symbol < end - first && symbols[first + symbol] == symbol) {
      return first + symbol;
    }
    return Math.max(ABSENT, Arrays.binarySearch(symbols, first, end, symbol));
  }
}
