package dev.multitap.language;

import java.util.Arrays;

/** A tree of symbols in two arrays. Nodes are numbered breadth first, and siblings are sorted. */
final class Trie {
  static final int ROOT = 0;
  static final int ABSENT = -1;

  /** The children of node n are the nodes from firstChild[n] up to firstChild[n + 1]. */
  final int[] firstChild;

  final int[] symbols;

  Trie(int[] childCounts, int[] symbols) {
    this.symbols = symbols;
    firstChild = new int[symbols.length + 1];
    firstChild[ROOT] = 1;
    for (int node = 0; node < symbols.length; node++) {
      firstChild[node + 1] = firstChild[node] + childCounts[node];
    }
  }

  int size() {
    return symbols.length;
  }

  int childCount(int node) {
    return firstChild[node + 1] - firstChild[node];
  }

  int child(int node, int symbol) {
    int first = firstChild[node];
    int end = firstChild[node + 1];
    // Where every word is a child, as under the root, each sits at its own number.
    if (symbol < end - first && symbols[first + symbol] == symbol) {
      return first + symbol;
    }
    return Math.max(ABSENT, Arrays.binarySearch(symbols, first, end, symbol));
  }
}
