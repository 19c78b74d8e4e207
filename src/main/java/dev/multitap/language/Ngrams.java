package dev.multitap.language;

import java.util.Arrays;

/**
 * A back-off n-gram model as a state machine. A state is the trie node of the longest recent
 * history that the model knows continuations for.
 */
final class Ngrams {
  /** Costs are stored in eighths of a nat, which compress well and lose nothing that matters. */
  static final int GRAIN = Cost.NAT / 8;

  private static final int UNSEEN_SYMBOL = 14 * Cost.NAT;

  final Trie trie;
  final int[] costs;
  final int[] backOffs;

  /**
   * For each node, one more than the node of its history less the oldest symbols, or 0 until that
   * is first needed. Threads that race to fill one in write the same number.
   */
  private final int[] shorter;

  private final int start;

  Ngrams(Trie trie, int[] costs, int[] backOffs) {
    this.trie = trie;
    this.costs = costs;
    this.backOffs = backOffs;
    shorter = new int[trie.size()];

    start = stateOf(next(Trie.ROOT, LanguageModel.START));
  }

  static int grains(double probability) {
    return Math.round((float) Cost.of(probability) / GRAIN);
  }

  /** For each symbol up to the highest, its lowest cost after any history. */
  int[] leastCosts() {
    int[] least = new int[trie.highestSymbol + 1];
    Arrays.fill(least, UNSEEN_SYMBOL);
    for (int node = 1; node < trie.size(); node++) {
      least[trie.symbols[node]] = Math.min(least[trie.symbols[node]], costs[node] * GRAIN);
    }
    return least;
  }

  /** The state before a sentence's first word, or a word's first letter. */
  int start() {
    return start;
  }

  /** Takes one symbol. The result is two ints in a long, to spare the search an allocation. */
  long next(int state, int symbol) {
    int grains = 0;
    int history = state;
    int node;
    while ((node = trie.child(history, symbol)) == Trie.ABSENT) {
      if (history == Trie.ROOT) {
        return step(grains * GRAIN + UNSEEN_SYMBOL, Trie.ROOT);
      }
      grains += backOffs[history];
      history = shorter(history);
    }
    return step((grains + costs[node]) * GRAIN, trie.childCount(node) > 0 ? node : shorter(node));
  }

  private int shorter(int node) {
    int known = shorter[node];
    return known > 0 ? known - 1 : findShorter(node);
  }

  private int findShorter(int node) {
    int parent = trie.parent(node);
    int found =
        parent == Trie.ROOT ? Trie.ROOT : stateOf(next(shorter(parent), trie.symbols[node]));
    shorter[node] = found + 1;
    return found;
  }

  static int costOf(long step) {
    return (int) (step >> Integer.SIZE);
  }

  static int stateOf(long step) {
    return (int) step;
  }

  private static long step(int cost, int state) {
    return ((long) cost << Integer.SIZE) | state;
  }
}
