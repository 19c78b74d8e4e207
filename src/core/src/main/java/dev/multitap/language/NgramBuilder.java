package dev.multitap.language;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Turns counts of sequences into a back-off model. */
final class NgramBuilder {
  /** What absolute discounting takes from each count, for the symbols never seen in its place. */
  private static final double DISCOUNT = 0.8;

  private static final double LEAST_LEFT_OVER = 1e-4;

  final Gram root = new Gram();
  private final int order;

  NgramBuilder(int order) {
    this.order = order;
  }

  /** Counts every n-gram of a sentence's words, or of a word's letters. */
  void count(int[] symbols) {
    int[] marked = new int[symbols.length + 2];
    marked[0] = LanguageModel.START;
    System.arraycopy(symbols, 0, marked, 1, symbols.length);
    marked[marked.length - 1] = LanguageModel.END;
    for (int first = 0; first < marked.length; first++) {
      Gram gram = root;
      for (int i = first; i < Math.min(marked.length, first + order); i++) {
        gram = gram.grow(marked[i]);
        gram.count++;
      }
    }
  }

  /**
   * Recounts each shorter n-gram as the number of symbols seen before it, as Kneser and Ney do: it
   * is only asked about histories that were never seen.
   */
  void countContexts() {
    Map<Gram, Integer> contexts = new HashMap<>();
    forEachHistory(
        (history, shorter) -> {
          if (!shorter.isEmpty()) {
            history
                .children()
                .forEach(
                    gram -> contexts.merge(shorter.get(0).grow(gram.symbol()), 1, Integer::sum));
          }
        });
    contexts.forEach((gram, count) -> gram.count = count);
    // Nothing comes before a start, and it is never predicted.
    root.grow(LanguageModel.START).count = 1;
  }

  /** Sets each n-gram's probability from the counts, interpolated with shorter histories. */
  void estimate() {
    forEachHistory(
        (history, shorter) -> {
          double total = history.children().stream().mapToDouble(gram -> gram.count).sum();
          double discount = shorter.isEmpty() ? 0 : DISCOUNT;
          history.backOff = discount * history.children().size() / total;
          for (Gram gram : history.children()) {
            gram.probability =
                (gram.count - discount) / total
                    + history.backOff * probability(shorter, gram.symbol());
          }
        });
  }

  /**
   * Mixes in another model of the same symbols, which gets this share of each probability. Call it
   * after {@link #estimate}.
   */
  NgramBuilder blend(Ngrams other, double share) {
    NgramBuilder mixed = new NgramBuilder(order);
    blend(mixed.root, root, List.of(root), other, Trie.ROOT, Trie.ROOT, share);
    return mixed;
  }

  /**
   * Fills in what follows one history, which either model may lack.
   *
   * @param histories the forms of it that this model has, longest first
   * @param state the other model's state after it
   */
  private static void blend(
      Gram mixed,
      @Nullable Gram own,
      List<Gram> histories,
      Ngrams other,
      int node,
      int state,
      double share) {
    if (own != null) {
      own.children().forEach(gram -> mixed.grow(gram.symbol()));
    }
    for (int i = 0; node != Trie.ABSENT && i < other.trie.childCount(node); i++) {
      mixed.grow(other.trie.symbols[other.trie.firstChild(node) + i]);
    }
    for (Gram gram : mixed.children()) {
      int symbol = gram.symbol();
      long step = other.next(state, symbol);
      gram.probability =
          share * StrictMath.exp(Cost.logProbability(Ngrams.costOf(step)))
              + (1 - share) * probability(histories, symbol);
      List<Gram> longer =
          histories.stream()
              .map(history -> history.child(symbol))
              .filter(Objects::nonNull)
              .collect(Collectors.toCollection(ArrayList::new));
      longer.add(histories.get(histories.size() - 1));
      blend(
          gram,
          own == null ? null : own.child(symbol),
          longer,
          other,
          node == Trie.ABSENT ? node : other.trie.child(node, symbol),
          Ngrams.stateOf(step),
          share);
    }
  }

  /** Drops the n-grams that add less than {@code leastGain} to what backing off would say. */
  void prune(double leastGain) {
    normalize();
    Set<Gram> worthless = new HashSet<>();
    forEachHistory(
        (history, shorter) -> {
          for (Gram gram : history.children()) {
            double backedOff = history.backOff * probability(shorter, gram.symbol());
            if (!shorter.isEmpty()
                && gram.count * Math.abs(StrictMath.log(gram.probability / backedOff))
                    < leastGain) {
              worthless.add(gram);
            }
          }
        });
    List<Gram> nodes = root.breadthFirst();
    Collections.reverse(nodes);
    for (Gram history : nodes) {
      history.children().removeIf(gram -> worthless.contains(gram) && gram.children().isEmpty());
    }
  }

  Ngrams build() {
    normalize();
    List<Gram> nodes = root.breadthFirst();
    root.probability = 1;
    return new Ngrams(
        Gram.trie(nodes),
        nodes.stream().mapToInt(gram -> Ngrams.grains(gram.probability)).toArray(),
        nodes.stream()
            .mapToInt(gram -> gram.children().isEmpty() ? 0 : Ngrams.grains(gram.backOff))
            .toArray());
  }

  /** Sets each history's back-off so that the chances of all symbols after it add up to one. */
  private void normalize() {
    forEachHistory(
        (history, shorter) -> {
          double leftHere = 1;
          double leftBelow = 1;
          for (Gram gram : history.children()) {
            leftHere -= gram.probability;
            leftBelow -= probability(shorter, gram.symbol());
          }
          history.backOff =
              Math.max(LEAST_LEFT_OVER, leftHere) / Math.max(LEAST_LEFT_OVER, leftBelow);
        });
  }

  private static double probability(List<Gram> histories, int symbol) {
    double factor = 1;
    for (Gram history : histories) {
      Gram gram = history.child(symbol);
      if (gram != null) {
        return factor * gram.probability;
      }
      factor *= history.children().isEmpty() ? 1 : history.backOff;
    }
    return 0;
  }

  /** Visits the histories, short ones first, each with its own shorter forms, longest first. */
  private void forEachHistory(BiConsumer<Gram, List<Gram>> action) {
    for (int length = 0; length < order; length++) {
      visit(root, List.of(), length, action);
    }
  }

  private void visit(
      Gram history, List<Gram> shorter, int depth, BiConsumer<Gram, List<Gram>> action) {
    if (depth == 0) {
      action.accept(history, shorter);
      return;
    }
    for (Gram gram : history.children()) {
      if (!gram.children().isEmpty()) {
        List<Gram> next = new ArrayList<>();
        for (Gram form : shorter) {
          Gram longer = form.child(gram.symbol());
          if (longer != null) {
            next.add(longer);
          }
        }
        next.add(root);
        visit(gram, next, depth - 1, action);
      }
    }
  }
}
