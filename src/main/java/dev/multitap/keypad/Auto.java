package dev.multitap.keypad;

import dev.multitap.language.Guesses;
import dev.multitap.language.Guesses.Guess;
import dev.multitap.language.LanguageModel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads a message in several dialects, and picks the one whose text a language makes likeliest. */
final class Auto implements Notation {
  /** The share of all probability that the dialects which agree on the best text must hold. */
  private static final double CLEAR_LEAD = 0.9;

  /** A language other than the dialect's own is taken to be a quarter as likely beforehand. */
  private static final double LOG_OTHER_LANGUAGE = StrictMath.log(0.25);

  private static final int MAX_NAMED = 4;

  /** One candidate's guesses, in one language. */
  private record Attempt(String dialect, Guesses guesses) {
    Guess best() {
      return guesses.best().get(0);
    }
  }

  private final List<Notation> candidates;
  private final Supplier<LanguageModel> ownLanguage;
  private final List<Supplier<LanguageModel>> languages;

  Auto(Definition definition) {
    candidates = definition.candidates().stream().map(Notation::of).toList();
    ownLanguage = definition.language();
    languages =
        Stream.concat(Stream.of(definition), definition.candidates().stream())
            .map(Definition::language)
            .distinct()
            .toList();
  }

  @Override
  public int maxMessageBytes() {
    return Inferred.MAX_MESSAGE_BYTES;
  }

  @Override
  public Keypad keypad() {
    return candidates.get(0).keypad();
  }

  @Override
  public String write(List<Stroke> strokes) {
    return candidates.get(0).write(strokes);
  }

  @Override
  public boolean canWrite(Stroke stroke) {
    return candidates.get(0).canWrite(stroke);
  }

  @Override
  public Result read(byte[] message, int top) {
    List<Attempt> attempts = new ArrayList<>();
    List<Rejection> rejections = new ArrayList<>();
    for (Notation candidate : candidates) {
      String dialect = candidate.keypad().dialect();
      if (candidate instanceof Inferred inferred) {
        Inferred.Lattice lattice = inferred.lattice(message);
        if (lattice.rejection() != null) {
          rejections.add(lattice.rejection());
        } else {
          Supplier<LanguageModel> language = inferred.keypad().definition().language();
          attempts.add(attempt(dialect, language, language.get().guess(lattice.positions(), top)));
        }
      } else {
        Result result = candidate.read(message, 1);
        if (result instanceof Text text) {
          languages.forEach(
              language ->
                  attempts.add(attempt(dialect, language, language.get().weigh(text.text()))));
        } else if (result instanceof Rejection rejection) {
          rejections.add(rejection);
        }
      }
    }
    return attempts.isEmpty() ? furthest(rejections) : choose(attempts, top);
  }

  /** The candidate that got furthest is the likeliest to have been meant. */
  private static Rejection furthest(List<Rejection> rejections) {
    Rejection best =
        Collections.max(
            rejections,
            Comparator.comparingInt(Rejection::line).thenComparingInt(Rejection::column));
    return new Rejection(
        best.code(),
        "None of the dialects tried reads this. " + best.message(),
        best.line(),
        best.column());
  }

  private Attempt attempt(String dialect, Supplier<LanguageModel> language, Guesses guesses) {
    return new Attempt(
        dialect, language.equals(ownLanguage) ? guesses : guesses.scaled(LOG_OTHER_LANGUAGE));
  }

  private static Result choose(List<Attempt> attempts, int top) {
    // The sort is stable, so of two dialects that tie, the one listed first is named.
    attempts.sort(Comparator.comparingDouble(attempt -> -attempt.best().logProbability()));
    String text = attempts.get(0).best().text();
    double logTotal = logTotal(attempts.stream());
    double logAgreeing =
        logTotal(attempts.stream().filter(attempt -> attempt.best().text().equals(text)));
    if (StrictMath.exp(logAgreeing - logTotal) < CLEAR_LEAD) {
      return refuse(attempts);
    }
    // The winner's confidence counts best guesses alone, so that it does not depend on top.
    Map<String, Double> byText = new LinkedHashMap<>();
    attempts.stream()
        .flatMap(
            attempt ->
                attempt.guesses().best().stream()
                    .filter(guess -> guess.equals(attempt.best()) || !guess.text().equals(text)))
        .forEach(guess -> byText.merge(guess.text(), guess.logProbability(), Auto::logSum));
    List<Guess> ranked =
        byText.entrySet().stream()
            .map(entry -> new Guess(entry.getKey(), entry.getValue()))
            .sorted(
                Comparator.comparing((Guess guess) -> !guess.text().equals(text))
                    .thenComparingDouble(guess -> -guess.logProbability()))
            .limit(top)
            .toList();
    return new Text(attempts.get(0).dialect(), Inferred.readings(ranked, logTotal));
  }

  private static Rejection refuse(List<Attempt> attempts) {
    Map<String, String> texts = new LinkedHashMap<>();
    attempts.forEach(attempt -> texts.putIfAbsent(attempt.best().text(), attempt.dialect()));
    return new Rejection(
        ErrorCode.AMBIGUOUS_DIALECT,
        texts.entrySet().stream()
            .limit(MAX_NAMED)
            .map(entry -> Names.quote(entry.getKey()) + " in " + entry.getValue())
            .collect(Collectors.joining(" or ", "It could be ", "; name the dialect.")));
  }

  private static double logTotal(Stream<Attempt> attempts) {
    return attempts
        .mapToDouble(attempt -> attempt.guesses().logTotal())
        .reduce(Auto::logSum)
        .orElseThrow();
  }

  private static double logSum(double a, double b) {
    return Math.max(a, b) + StrictMath.log1p(StrictMath.exp(-Math.abs(a - b)));
  }
}
