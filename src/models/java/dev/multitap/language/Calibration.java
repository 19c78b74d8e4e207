package dev.multitap.language;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads sentences from their T9 keys, to find how far a model's odds can be believed. */
final class Calibration {
  private static final List<String> T9_KEYS =
      List.of(
          "ABCÆАБВГ",
          "DEFДЕЖЗ",
          "GHIИКЛ",
          "JKLŁМНОП",
          "MNOŒРСТУ",
          "PQRSßФХЦЧ",
          "TUVШЩЪЫ",
          "WXYZЬЭЮЯ");

  /** More than the 0.9 that is promised, to leave room for text that is harder still. */
  private static final double SAFE = 0.95;

  /** A sentence that was read, with the odds that the model gave its reading. */
  private record Trial(boolean isRight, double odds) {}

  private final List<Trial> trials = new ArrayList<>();

  Calibration(LanguageModel model, List<String> lines) {
    List<String> texts =
        lines.stream()
            .flatMap(line -> Stream.of(line.split("[.?!…]|\\\\n")))
            .map(Calibration::plain)
            .filter(text -> text.contains(" ") && !keys(text).contains("?"))
            .distinct()
            .toList();
    Set<Integer> alphabet =
        texts.stream().flatMap(text -> text.chars().boxed()).collect(Collectors.toSet());
    List<Choices> byKey =
        IntStream.rangeClosed('0', '9')
            .mapToObj(
                key ->
                    Choices.anyOf(
                        alphabet.stream()
                            .mapToInt(letter -> letter)
                            .filter(letter -> keyOf(letter) == key)
                            .sorted()
                            .toArray()))
            .toList();
    for (String text : texts) {
      Guesses guesses =
          model.guess(keys(text).chars().mapToObj(key -> byKey.get(key - '0')).toList(), 1);
      double share = StrictMath.exp(guesses.best().get(0).logProbability() - guesses.logTotal());
      String read = guesses.best().get(0).text().replace('Ё', 'Е');
      trials.add(new Trial(read.equals(text.replace('Ё', 'Е')), share / Math.max(1e-6, 1 - share)));
    }
  }

  /**
   * In hundredths, the power that gives a confidence of 0.9 to the odds at which {@link #SAFE} of
   * the readings are right. That is read off a logistic curve, fitted by gradient ascent.
   */
  int power() {
    List<Trial> likely = trials.stream().filter(trial -> trial.odds > 3).toList();
    double intercept = 0;
    double slope = 0;
    for (int step = 0; step < 5000; step++) {
      double surprise = 0;
      double weighted = 0;
      for (Trial trial : likely) {
        double logOdds = StrictMath.log(trial.odds);
        double miss =
            (trial.isRight ? 1 : 0) - 1 / (1 + StrictMath.exp(-intercept - slope * logOdds));
        surprise += miss;
        weighted += miss * logOdds;
      }
      intercept += surprise / likely.size();
      slope += weighted / likely.size();
    }
    double safeLogOdds = (StrictMath.log(SAFE / (1 - SAFE)) - intercept) / slope;
    return (int) Math.min(100, Math.round(100 * StrictMath.log(9) / safeLogOdds));
  }

  /** How the readings fare whose confidence is 0.9 or more under a power. */
  String describe(int power) {
    List<Trial> sure =
        trials.stream().filter(trial -> StrictMath.pow(trial.odds, power / 100.0) >= 9).toList();
    return String.format(
        "%d of %d sentences are right. With the power %.2f, %d of %d sure ones are wrong.",
        trials.stream().filter(Trial::isRight).count(),
        trials.size(),
        power / 100.0,
        sure.stream().filter(trial -> !trial.isRight).count(),
        sure.size());
  }

  /** The keys of a text in capitals, with a question mark for a letter that has none. */
  static String keys(String text) {
    StringBuilder keys = new StringBuilder();
    text.chars().forEach(letter -> keys.append(keyOf(letter)));
    return keys.toString();
  }

  private static char keyOf(int letter) {
    int plain = Normalizer.normalize(Character.toString(letter), Normalizer.Form.NFD).charAt(0);
    for (int key = 0; key < T9_KEYS.size(); key++) {
      if (T9_KEYS.get(key).indexOf(plain) >= 0) {
        return (char) ('2' + key);
      }
    }
    return letter == ' ' ? '0' : '?';
  }

  private static String plain(String sentence) {
    return Normalizer.normalize(sentence, Normalizer.Form.NFC)
        .replaceAll("['’]", "")
        .replaceAll("\\P{L}+", " ")
        .strip()
        .codePoints()
        .map(Character::toUpperCase)
        .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
        .toString();
  }
}
