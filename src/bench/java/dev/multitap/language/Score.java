package dev.multitap.language;

import dev.multitap.keypad.Dialect;
import dev.multitap.keypad.Result;
import dev.multitap.keypad.Text;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** How one reader did on some sentences. A text counts as sure at a confidence of 0.9. */
record Score(List<String> wanted, List<Result> results) {
  static Score of(Dialect reader, List<String> wanted, List<String> keys) {
    return new Score(wanted, keys.parallelStream().map(reader::decode).toList());
  }

  /** Case, punctuation and the dots on Ё are no part of a score. */
  private String text(int index) {
    return results.get(index) instanceof Text text
        ? text.text()
            .toUpperCase(Locale.ROOT)
            .replace("'", "")
            .replace('Ё', 'Е')
            .replaceAll("[^\\p{L}\\d]+", " ")
            .strip()
        : "";
  }

  private IntStream all() {
    return IntStream.range(0, results.size());
  }

  private boolean isRight(int index) {
    return text(index).equals(wanted.get(index).toUpperCase(Locale.ROOT));
  }

  private IntStream sure() {
    return all()
        .filter(i -> results.get(i) instanceof Text text && text.confidence().orElse(1) >= 0.9);
  }

  long sureCount() {
    return sure().count();
  }

  long wrongAndSure() {
    return sure().filter(i -> !isRight(i)).count();
  }

  double sentences() {
    return 100.0 * all().filter(this::isRight).count() / results.size();
  }

  double words() {
    return words(wanted, all().mapToObj(this::text).toList());
  }

  /** The percentage of words that stand in their right place. */
  static double words(List<String> wanted, List<String> texts) {
    long right = 0;
    long all = 0;
    for (int i = 0; i < wanted.size(); i++) {
      String[] words = wanted.get(i).toUpperCase(Locale.ROOT).split(" ");
      String[] got = texts.get(i).split(" ");
      right +=
          IntStream.range(0, Math.min(words.length, got.length))
              .filter(word -> words[word].equals(got[word]))
              .count();
      all += words.length;
    }
    return 100.0 * right / all;
  }

  /** By edit distance. */
  double characters() {
    double errors =
        all()
            .map(i -> LevenshteinDistance.getDefaultInstance().apply(wanted.get(i), text(i)))
            .sum();
    return 100 - 100 * errors / wanted.stream().mapToInt(String::length).sum();
  }

  /** The end of a table's row: the sentences that are right, and those that are right and sure. */
  String cells() {
    return String.format(
        Locale.ROOT,
        "%.1f%% | %,d of %,d |",
        sentences(),
        sureCount() - wrongAndSure(),
        sureCount());
  }
}
