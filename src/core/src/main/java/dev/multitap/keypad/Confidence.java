package dev.multitap.keypad;

import dev.multitap.language.Guesses;
import dev.multitap.language.Guesses.Guess;
import java.util.ArrayList;
import java.util.List;

/** Turns the probabilities of a language model into confidences that can be acted on. */
final class Confidence {
  /** The search drops unlikely readings unseen, so it can never be certain. */
  private static final int MOST_THOUSANDTHS = 999;

  private Confidence() {}

  /** The guesses of a dialect's own model, each with its confidence. */
  static Text text(Definition dialect, Guesses guesses) {
    double trust = dialect.language().model().trust().power(dialect.notation().hasOnePressEach());
    return new Text(dialect.name(), readings(guesses.best(), guesses.logTotal(), trust));
  }

  /**
   * Gives each guess its share of the total probability, rounded down to thousandths. The total
   * leaves out what the search dropped, so a share may come out too high. Each is therefore capped
   * at the share before it, and so that all together are at most 1.
   */
  static List<Reading> readings(List<Guess> guesses, double logTotal, double trust) {
    List<Reading> readings = new ArrayList<>();
    int left = 1000;
    int share = MOST_THOUSANDTHS;
    for (Guess guess : guesses) {
      double probability = StrictMath.exp(guess.logProbability() - logTotal);
      int estimate = (int) (1000 * doubt(probability, trust));
      share = Math.min(estimate, Math.min(share, left));
      left -= share;
      readings.add(new Reading(guess.text(), share / 1000.0));
    }
    return readings;
  }

  /**
   * Models are too sure of themselves, so a share above a half is moved towards a half. Its odds
   * are raised to the power {@code trust}: with 0.5, a share of 0.9 (9 to 1) becomes 0.75 (3 to 1).
   */
  private static double doubt(double share, double trust) {
    return share <= 0.5 ? share : 1 / (1 + StrictMath.pow(Math.max(0, 1 / share - 1), trust));
  }
}
