package dev.multitap.language;

import org.jspecify.annotations.Nullable;

/** The few best nodes at one position, best first. Its fixed size keeps the search linear. */
final class Beam {
  /** A path this much worse than the best has about a ten-thousandth of its probability. */
  private static final int WIDTH = 9 * Cost.NAT;

  private final Node[] nodes;
  private int size;
  private int limit;

  /** The limit is the highest cost of a path that may get in. It only ever falls. */
  Beam(int capacity, int limit) {
    this.nodes = new Node[capacity];
    this.limit = limit;
  }

  int size() {
    return size;
  }

  Node get(int rank) {
    return nodes[rank];
  }

  int limit() {
    return limit;
  }

  boolean admits(int cost) {
    return cost <= limit;
  }

  void add(int state, Node from, int cost, @Nullable Spelling spelling) {
    if (!admits(from.best + cost)) {
      return;
    }
    int index = 0;
    while (index < size && nodes[index].state != state) {
      index++;
    }
    if (index == size) {
      size = Math.min(size + 1, nodes.length);
      index = size - 1;
      nodes[index] = new Node(state);
    }
    Node node = nodes[index];
    node.reach(from, cost, spelling);
    for (; index > 0 && node.best < nodes[index - 1].best; index--) {
      nodes[index] = nodes[index - 1];
      nodes[index - 1] = node;
    }
    lowerLimit(
        Math.min(nodes[0].best + WIDTH, size == nodes.length ? nodes[size - 1].best : limit));
  }

  /** Drops the nodes that cost more than this, and admits no more like them. */
  void lowerLimit(int cost) {
    limit = Math.min(limit, cost);
    while (size > 0 && !admits(nodes[size - 1].best)) {
      size--;
    }
  }
}
