package dev.multitap.language;

import dev.multitap.language.Guesses.Guess;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** A point in a search: all the ways to reach one position in one state. */
final class Node {
  /** Paths to look at for each text wanted, since several paths may spell the same text. */
  private static final int PATHS_PER_TEXT = 16;

  /** One way into a node, with the cost of the best path that takes it. */
  private record Arc(Node from, int cost, @Nullable Spelling spelling, @Nullable Arc other) {}

  /** A path's end, from one arc on, and how much worse than the best path that makes it. */
  private record Tail(Arc arc, int loss, @Nullable Tail rest) {}

  final int state;

  /** The cost of the best path here. */
  int best;

  /** The cost of all paths here together. */
  int total;

  /**
   * The cost of all the paths here that spell the same text as the best. A text has several, since
   * it can be cut into words in several ways, and each word may be taken as known or unknown.
   */
  private int bestText;

  private int bestTextHash;
  private @Nullable Arc bestArc;
  private @Nullable Arc arcs;

  /** A node where paths start, until {@link #reach} says otherwise. */
  Node(int state) {
    this.state = state;
  }

  void reach(Node from, int cost, @Nullable Spelling spelling) {
    arcs = new Arc(from, from.best + cost, spelling, arcs);
    total = bestArc == null ? from.total + cost : Cost.either(total, from.total + cost);
    int hash = spelling == null ? from.bestTextHash : spelling.hashAfter(from.bestTextHash);
    boolean sameText = bestArc != null && hash == bestTextHash;
    if (sameText) {
      bestText = Cost.either(bestText, from.bestText + cost);
    }
    if (bestArc == null || arcs.cost < best) {
      bestArc = arcs;
      best = arcs.cost;
      bestText = sameText ? bestText : from.bestText + cost;
      bestTextHash = hash;
    }
  }

  /**
   * The texts of the best paths to this node, best first. Each next path is one detour away from an
   * earlier one. A text after the first gets the probability of its best path alone.
   */
  List<Guess> bestTexts(int count) {
    Map<String, Integer> costs = new LinkedHashMap<>();
    Queue<Tail> detours = new PriorityQueue<>(Comparator.comparingInt(Tail::loss));
    costs.put(complete(null, count > 1 ? detours : null), bestText);
    for (int paths = 1;
        costs.size() < count && paths < count * PATHS_PER_TEXT && !detours.isEmpty();
        paths++) {
      Tail detour = detours.remove();
      costs.putIfAbsent(complete(detour, detours), best + detour.loss);
    }
    List<Guess> guesses = new ArrayList<>();
    costs.forEach((text, cost) -> guesses.add(new Guess(text, Cost.logProbability(cost))));
    return guesses;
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
      if (path.arc.spelling != null) {
        path.arc.spelling.appendTo(text);
      }
    }
    return text.toString();
  }
}
