package dev.multitap.language;

import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A point in a search: all the ways to reach one position in one state. */
final class Node {
  /** Paths to look at for each text wanted, since several paths may spell the same text. */
  private static final int PATHS_PER_TEXT = 16;

  /** Characters, the last one first. */
  record Spelling(int character, @Nullable Spelling before) {}

  /** One way into a node, with the cost of the best path that takes it. */
  private record Arc(Node from, int cost, @Nullable Spelling spelling, @Nullable Arc other) {}

  /** A path's end, from one arc on, and how much worse than the best path that makes it. */
  private record Tail(Arc arc, int loss, @Nullable Tail rest) {}

  final int state;

  /** The cost of the best path here, and of all paths here together. */
  int best;

  int total;

  private @Nullable Arc bestArc;
  private @Nullable Arc arcs;

  /** A node where paths start, until {@link #reach} says otherwise. */
  Node(int state) {
    this.state = state;
  }

  void reach(Node from, int cost, @Nullable Spelling spelling) {
    arcs = new Arc(from, from.best + cost, spelling, arcs);
    total = bestArc == null ? from.total + cost : Cost.either(total, from.total + cost);
    if (bestArc == null || arcs.cost < best) {
      bestArc = arcs;
      best = arcs.cost;
    }
  }

  /** The texts of the best paths to this node, best first. Each next path is one detour away. */
  List<String> bestTexts(int count) {
    Set<String> texts = new LinkedHashSet<>();
    Queue<Tail> detours = new PriorityQueue<>(Comparator.comparingInt(Tail::loss));
    texts.add(complete(null, count > 1 ? detours : null));
    for (int paths = 1;
        texts.size() < count && paths < count * PATHS_PER_TEXT && !detours.isEmpty();
        paths++) {
      texts.add(complete(detours.remove(), detours));
    }
    return List.copyOf(texts);
  }

  /** Follows the best arcs back to the start, and notes the other arcs on the way as detours. */
  @SuppressWarnings("ReferenceEquality") // An arc is itself; equals would compare whole paths.
  private String complete(@Nullable Tail tail, @Nullable Queue<Tail> detours) {
    int loss = tail == null ? 0 : tail.loss;
    Tail path = tail;
    for (Node node = tail == null ? this : tail.arc.from;
        node.bestArc != null;
        node = path.arc.from) {
      for (Arc arc = node.arcs; detours != null && arc != null; arc = arc.other) {
        if (arc != node.bestArc) {
          detours.add(new Tail(arc, loss + arc.cost - node.best, path));
        }
      }
      path = new Tail(node.bestArc, loss, path);
    }
    StringBuilder text = new StringBuilder();
    for (; path != null; path = path.rest) {
      append(path.arc.spelling, text);
    }
    return text.toString();
  }

  private static void append(@Nullable Spelling spelling, StringBuilder text) {
    if (spelling != null) {
      append(spelling.before, text);
      text.appendCodePoint(spelling.character);
    }
  }
}
