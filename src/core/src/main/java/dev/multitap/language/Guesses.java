package dev.multitap.language;

import java.util.List;

/**
 * The outcome of a search.
 *
 * @param best the likeliest texts, best first; never empty
 * @param logTotal the natural logarithm of the probability of all texts together
 */
public record Guesses(List<Guess> best, double logTotal) {
  /** A text, and the natural logarithm of its probability. */
  public record Guess(String text, double logProbability) {}

  /** These guesses with every probability multiplied by one factor. */
  public Guesses scaled(double logFactor) {
    return new Guesses(
        best.stream()
            .map(guess -> new Guess(guess.text(), guess.logProbability() + logFactor))
            .toList(),
        logTotal + logFactor);
  }
}
