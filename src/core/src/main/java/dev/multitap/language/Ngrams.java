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
  private final short[] costs;

  /** Only for the nodes that may be a history, which are those up to the last with a child. */
  private final short[] backOffs;

  private final int firstOfTwo;
  private final int firstOfThree;

  /** {@link #shorter} for the histories from three symbols on, which only letters have. */
  private final int[] shorterOfLong;

  private final int start;

  Ngrams(Trie trie, int[] costs, int[] backOffs) {
    this.trie = trie;
    this.costs = Columns.narrow(costs, costs.length);
    this.backOffs = Columns.narrow(backOffs, trie.parentCount());
    firstOfTwo = trie.firstChild(1);
    firstOfThree = trie.firstChild(firstOfTwo);
    shorterOfLong = new int[Math.max(0, trie.parentCount() - firstOfThree)];
    for (int parent = firstOfTwo; trie.firstChild(parent) < trie.parentCount(); parent++) {
      int end = Math.min(trie.firstChild(parent + 1), trie.parentCount());
      for (int node = trie.firstChild(parent); node < end; node++) {
        shorterOfLong[node - firstOfThree] = stateOf(next(shorter(parent), trie.symbols[node]));
      }
    }

    start = stateOf(next(Trie.ROOT, LanguageModel.START));
  }

  static int grains(double probability) {
    return Math.round((float) Cost.of(probability) / GRAIN);
  }

  int grainsAt(int node) {
    return costs[node];
  }

  int backOffAt(int node) {
    return node < backOffs.length ? backOffs[node] : 0;
  }

  /** For each symbol up to the highest, its lowest cost after any history, in grains. */
  short[] leastCosts() {
    short[] least = new short[trie.highestSymbol + 1];
    Arrays.fill(least, (short) (UNSEEN_SYMBOL / GRAIN));
    for (int node = 1; node < trie.size(); node++) {
      least[trie.symbols[node]] = (short) Math.min(least[trie.symbols[node]], costs[node]);
    }
    return least;
  }

  /** The state before a sentence's first word, or a word's first letter. */
  int start() {
    return start;
  }

  /** Takes one symbol. The result is two ints in a long, to spare the search an allocation. */
  long next(int state, int symbol) {
    return next(state, symbol, Integer.MAX_VALUE);
  }

  /** The same, but a step that costs more than the caller can use is not followed to its state. */
  long next(int state, int symbol, int mostUseful) {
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
    int cost = (grains + costs[node]) * GRAIN;
    while (node == Trie.ABSENT || trie.childCount(node) == 0) {
      if (history == Trie.ROOT || cost > mostUseful) {
        return step(cost, Trie.ROOT);
      }
      history = shorter(history);
      node = trie.child(history, symbol);
    }
    return step(cost, node);
  }

  int cost(int state, int symbol) {
    return costOf(next(state, symbol, Integer.MIN_VALUE));
  }

  /** The state for a history less its oldest symbols. */
  private int shorter(int history) {
    if (history >= firstOfThree) {
      return shorterOfLong[history - firstOfThree];
    }
    int last = history < firstOfTwo ? Trie.ABSENT : trie.child(Trie.ROOT, trie.symbols[history]);
    return last == Trie.ABSENT || trie.childCount(last) == 0 ? Trie.ROOT : last;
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
