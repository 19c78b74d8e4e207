package dev.multitap.keypad;

import dev.multitap.keypad.Candidate.Parse;
import dev.multitap.language.Choices;
import dev.multitap.language.Guesses;
import dev.multitap.language.Guesses.Guess;
import dev.multitap.language.Language;
import dev.multitap.language.LanguageModel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Asks the language models how likely each {@link Parse} of a message is, and sorts them by that.
 * The parses also compete with the chance that the keys were pressed at random. Probabilities are
 * kept as natural logarithms.
 */
final class Ranking {
  /** The logarithm of the chance that a message is random keys, and of just this length. */
  private static final double LOG_RANDOM_MESSAGE = -4;

  /** A language other than the dialect's own is taken to be a quarter as likely beforehand. */
  private static final double LOG_OTHER_LANGUAGE = StrictMath.log(0.25);

  /** The chance that a writer leaves out the accents that their language has. */
  private static final double LOG_WITHOUT_ACCENTS = StrictMath.log(0.03);

  private static final int SHORT_TEXT = 6;

  /** A reading whose logarithm is this far below the best cannot change a confidence by 0.001. */
  static final double HOPELESS = 10;

  /**
   * One parse, weighed in one language.
   *
   * @param words the {@linkplain Placeholders#typedPart typed part} of the best guess. Two attempts
   *     agree if this is the same
   */
  record Attempt(Parse parse, Guesses guesses, String words, double trust) {
    String dialect() {
      return parse.candidate().definition().name();
    }

    double logProbability() {
      return guesses.best().get(0).logProbability();
    }

    String letters() {
      return words.replace(" ", "");
    }

    String text() {
      return Placeholders.restore(guesses.best().get(0).text(), parse.copies());
    }
  }

  private record Sentence(String text, Language language) {}

  private final int top;
  private final double logRandom;
  private final List<Attempt> attempts = new ArrayList<>();

  /** The attempts without repeats: a text is no likelier because several dialects type it. */
  private final List<Attempt> counted = new ArrayList<>();

  private final Set<Sentence> countedTexts = new HashSet<>();
  private final Map<Sentence, Optional<Guesses>> weighedTexts = new HashMap<>();

  /** Gives up on each parse that falls further than {@code margin} behind the best so far. */
  Ranking(List<Parse> parses, Language ownLanguage, int top, double margin) {
    this.top = top;
    this.logRandom =
        LOG_RANDOM_MESSAGE - parses.stream().mapToDouble(Parse::costAsRandomKeys).min().orElse(0);
    // Exact texts are quick to weigh, and a good one cuts the searches after it short.
    List<Parse> inOrder = new ArrayList<>(parses);
    inOrder.sort(
        Comparator.comparing((Parse parse) -> parse.typed() == null)
            .thenComparingDouble(Parse::cost));
    double logBest = logRandom;
    for (Parse parse : inOrder) {
      for (Language language : parse.candidate().languages()) {
        double logPrior = (language.equals(ownLanguage) ? 0 : LOG_OTHER_LANGUAGE) - parse.cost();
        Guesses guesses = weigh(parse, language, logBest - margin - logPrior).orElse(null);
        if (guesses != null) {
          logBest = Math.max(logBest, add(parse, language, guesses.scaled(logPrior)));
        }
      }
    }
    // The sort is stable, so of two dialects that tie, the one listed first is named.
    attempts.sort(Comparator.comparingDouble(attempt -> -attempt.logProbability()));
    counted.sort(Comparator.comparingDouble(attempt -> -attempt.logProbability()));
  }

  private Optional<Guesses> weigh(Parse parse, Language language, double logFloor) {
    String typed = parse.typed();
    return typed == null
        ? language.model().guess(parse.positions(), top, logFloor)
        : weighedTexts.computeIfAbsent(
            new Sentence(typed, language),
            sentence -> weighExact(parse.positions(), language.model(), logFloor));
  }

  /** The likelier of a text as it stands, and as one whose accents were left out. */
  private Optional<Guesses> weighExact(List<Choices> text, LanguageModel model, double logFloor) {
    Optional<Guesses> withoutAccents =
        model
            .allowingAccents(text)
            .flatMap(positions -> model.guess(positions, top, logFloor - LOG_WITHOUT_ACCENTS))
            .map(guesses -> guesses.scaled(LOG_WITHOUT_ACCENTS));
    return Stream.concat(model.guess(text, top, logFloor).stream(), withoutAccents.stream())
        .max(Comparator.comparingDouble(guesses -> guesses.best().get(0).logProbability()));
  }

  /** Returns the logarithm of the best guess's probability. */
  private double add(Parse parse, Language language, Guesses guesses) {
    Attempt attempt =
        new Attempt(
            parse,
            guesses,
            Placeholders.typedPart(guesses.best().get(0).text()),
            language
                .model()
                .trust()
                .power(parse.candidate().definition().notation().hasOnePressEach()));
    attempts.add(attempt);
    String typed = parse.typed();
    if (typed == null || countedTexts.add(new Sentence(typed.toLowerCase(Locale.ROOT), language))) {
      counted.add(attempt);
    }
    return attempt.logProbability();
  }

  /** Best first. Empty if all were hopeless beside random keys. */
  List<Attempt> attempts() {
    return attempts;
  }

  /**
   * Whether the best text has a letter, and the texts together are likelier than random keys. A
   * short text gives too little evidence for the second test and is spared it. Its confidence shows
   * the doubt.
   */
  boolean foundLanguage() {
    String words = attempts.isEmpty() ? "" : attempts.get(0).words();
    return words.codePoints().anyMatch(Character::isLetter)
        && (words.length() <= SHORT_TEXT || logOfBestGuesses(counted) > logRandom);
  }

  /** Among the attempts' best texts, the share of those with the same letters as the very best. */
  double shareOfLeader() {
    String letters = attempts.get(0).letters();
    List<Attempt> alike =
        counted.stream().filter(other -> other.letters().equals(letters)).toList();
    return StrictMath.exp(logOfBestGuesses(alike) - logOfBestGuesses(counted));
  }

  /** An attempt's best text, with the confidence that all the attempts which agree give it. */
  Reading readingOf(Attempt attempt) {
    Guess guess = new Guess(attempt.text(), logOfAgreeing(attempt));
    return Confidence.readings(List.of(guess), logTotal(), attempt.trust()).get(0);
  }

  /** The likeliest texts of all attempts together, the leader's first. */
  List<Reading> readings() {
    if (attempts.isEmpty()) {
      return List.of();
    }
    Attempt leader = attempts.get(0);
    Map<String, Guess> others = new LinkedHashMap<>();
    for (Attempt attempt : top > 1 ? counted : List.<Attempt>of()) {
      for (Guess guess : attempt.guesses().best()) {
        String text = Placeholders.restore(guess.text(), attempt.parse().copies());
        others.merge(
            Placeholders.typedPart(guess.text()),
            new Guess(text, guess.logProbability()),
            (a, b) -> new Guess(a.text(), logSum(a.logProbability(), b.logProbability())));
      }
    }
    // The best text's confidence adds up only each attempt's best guess. So it stays the same
    // however many readings are asked for.
    others.remove(leader.words());
    List<Guess> ranked = new ArrayList<>(others.values());
    ranked.sort(Comparator.comparingDouble(guess -> -guess.logProbability()));
    ranked.add(0, new Guess(leader.text(), logOfAgreeing(leader)));
    return Confidence.readings(
        ranked.subList(0, Math.min(top, ranked.size())), logTotal(), leader.trust());
  }

  private double logOfAgreeing(Attempt attempt) {
    return logOfBestGuesses(
        counted.stream().filter(other -> other.words().equals(attempt.words())).toList());
  }

  private double logTotal() {
    return counted.stream()
        .mapToDouble(attempt -> attempt.guesses().logTotal())
        .reduce(logRandom, Ranking::logSum);
  }

  private static double logOfBestGuesses(List<Attempt> attempts) {
    return attempts.stream()
        .mapToDouble(Attempt::logProbability)
        .reduce(Double.NEGATIVE_INFINITY, Ranking::logSum);
  }

  private static double logSum(double a, double b) {
    double high = Math.max(a, b);
    return Double.isInfinite(high)
        ? high
        : high + StrictMath.log1p(StrictMath.exp(Math.min(a, b) - high));
  }
}
