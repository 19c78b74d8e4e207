package dev.multitap.language;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The few best nodes at one position of a search. Its fixed size keeps the search linear. */
final class Beam {
  /** A path this much worse than the best has under a ten-thousandth of its probability. */
  private static final int WIDTH = 10 * Cost.NAT;

  private final Node[] nodes;
  private int size;
  private int limit = Integer.MAX_VALUE;

  Beam(int capacity) {
    nodes = new Node[capacity];
  }

  /** Whether a path of this cost could still get in. */
  boolean admits(int cost) {
    return cost <= limit;
  }

  void add(int state, Node from, int cost, Node.@Nullable Spelling spelling) {
    int pathCost = from.best + cost;
    if (!admits(pathCost)) {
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
    limit =
        Math.min(
            nodes[0].best + WIDTH, size == nodes.length ? nodes[size - 1].best : Integer.MAX_VALUE);
  }

  /** The nodes within the beam's width, best first. */
  List<Node> nodes() {
    while (size > 0 && !admits(nodes[size - 1].best)) {
      size--;
    }
    return Arrays.asList(nodes).subList(0, size);
  }
}
