package dev.multitap.language;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A sequence of symbols while a model is being built: a node of a tree that can still grow. */
final class Gram {
  private final int symbol;
  private @Nullable SortedMap<Integer, Gram> children;

  /** How often the sequence occurs. */
  double count;

  /** The chance of its last symbol after the others. */
  double probability;

  /** The factor on the chances that a shorter history gives the symbols not among its children. */
  double backOff = 1;

  Gram() {
    this(0);
  }

  private Gram(int symbol) {
    this.symbol = symbol;
  }

  int symbol() {
    return symbol;
  }

  Collection<Gram> children() {
    return children == null ? Collections.emptyList() : children.values();
  }

  @Nullable Gram child(int next) {
    return children == null ? null : children.get(next);
  }

  /** The child for a symbol, which is added if it is new. */
  Gram grow(int next) {
    if (children == null) {
      children = new TreeMap<>();
    }
    return children.computeIfAbsent(next, absent -> new Gram(next));
  }

  Gram grow(int[] sequence) {
    Gram gram = this;
    for (int next : sequence) {
      gram = gram.grow(next);
    }
    return gram;
  }

  List<Gram> breadthFirst() {
    List<Gram> nodes = new ArrayList<>(List.of(this));
    for (int i = 0; i < nodes.size(); i++) {
      nodes.addAll(nodes.get(i).children());
    }
    return nodes;
  }

  static Trie trie(List<Gram> breadthFirst) {
    return new Trie(
        breadthFirst.stream().mapToInt(gram -> gram.children().size()).toArray(),
        breadthFirst.stream().mapToInt(Gram::symbol).toArray());
  }
}
