package dev.multitap.language;

import java.util.Arrays;

/**
 * A probability as a whole number: its negative logarithm, in 1,024ths of a nat. Whole numbers make
 * a search come out the same on every machine.
 */
final class Cost {
  static final int NAT = 1024;

  /** How much cheaper two costs are together than the lower one, by their difference. */
  private static final int[] SAVINGS = new int[8 * NAT];

  static {
    Arrays.setAll(SAVINGS, difference -> -of(1 + StrictMath.exp(logProbability(difference))));
  }

  private Cost() {}

  static int of(double probability) {
    return (int) Math.round(-StrictMath.log(probability) * NAT);
  }

  static double logProbability(int cost) {
    return -(double) cost / NAT;
  }

  /** The cost of one event or another. */
  static int either(int a, int b) {
    int difference = Math.abs(a - b);
    return Math.min(a, b) - (difference < SAVINGS.length ? SAVINGS[difference] : 0);
  }
}
