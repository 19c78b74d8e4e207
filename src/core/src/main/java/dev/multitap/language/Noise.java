package dev.multitap.language;

import dev.multitap.language.Choices.Choice;
import java.util.Arrays;

/**
 * The rival of every text in a search: that some stretch of the message, or all of it, is
 * characters typed at random. It gives no text of its own. It only adds to the total probability,
 * and so takes confidence from a text that is no likelier as language than as chance.
 */
final class Noise {
  private static final int START = Cost.of(0.001);

  /** A keypad types about thirty characters. */
  private static final int CHARACTER = Cost.of(1 / 30.0);

  private static final int IMPOSSIBLE = Integer.MAX_VALUE / 2;

  /** For each position, the cost of all the paths that reach it within a random stretch. */
  private final int[] costs;

  Noise(int positions) {
    costs = new int[positions + 1];
    Arrays.fill(costs, IMPOSSIBLE);
  }

  /** Between words, a random stretch may end and the text go on, or a new stretch may start. */
  void meet(int position, Beam betweenWords) {
    int total = IMPOSSIBLE;
    for (int i = 0; i < betweenWords.size(); i++) {
      total = Cost.either(total, betweenWords.get(i).total);
    }
    // Each node gets its part, so that none of it is lost when the beam drops a node.
    int saving = total - Cost.either(total, costs[position]);
    for (int i = 0; i < betweenWords.size(); i++) {
      betweenWords.get(i).total -= saving;
    }
    costs[position] = Cost.either(costs[position], total + START);
  }

  void advance(int position, Choice choice) {
    int end = position + choice.span();
    costs[end] = Cost.either(costs[end], costs[position] + CHARACTER);
  }

  /** The cost of the paths whose random stretch lasts to the end of the message. */
  int costAtEnd() {
    return costs[costs.length - 1];
  }
}
