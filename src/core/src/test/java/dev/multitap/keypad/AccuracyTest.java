package dev.multitap.keypad;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Holds the inferring dialects to their accuracy, and their confidence to its promise. The
 * sentences are model-written, and nothing was tuned on them.
 */
class AccuracyTest {
  private static final Path SENTENCES = Path.of("src/core/src/test/resources/dev/multitap/keypad");
  private static final Dialects DIALECTS = Dialects.builtIn();
  private static final double SURE = 0.9;

  private record Score(int right, int sure, int wrongAndSure) {}

  @ParameterizedTest
  @CsvSource({
    "run-together, english.txt, 39, 30",
    "t9, english.txt, 34, 18",
    "zjw-chinese, chinese.txt, 16, 1"
  })
  void aDialectReadsMostSentencesAndIsSureOnlyOfRightOnes(
      String dialect, String file, int leastRight, int leastSure) throws IOException {
    Score score = score(dialect, file, sentence -> keys(dialect, sentence));
    assertThat(score.right).isGreaterThanOrEqualTo(leastRight);
    assertThat(score.sure).isGreaterThanOrEqualTo(leastSure);
    assertThat(score.wrongAndSure).isLessThanOrEqualTo(score.sure / 20);
  }

  /** It is seldom sure of a whole sentence, so its confidence is held to how often it is right. */
  @Test
  void chineseT9IsRightMoreOftenWhereItIsMoreConfident() throws IOException {
    Map<Boolean, Double> confidenceByRightness =
        Files.readAllLines(SENTENCES.resolve("chinese.txt")).stream()
            .map(
                sentence ->
                    Map.entry(
                        sentence,
                        (Text) DIALECTS.get("t9-chinese").decode(keys("t9-chinese", sentence))))
            .collect(
                Collectors.partitioningBy(
                    entry -> entry.getKey().equals(entry.getValue().text()),
                    Collectors.averagingDouble(
                        entry -> entry.getValue().confidence().orElseThrow())));
    assertThat(score("t9-chinese", "chinese.txt", sentence -> keys("t9-chinese", sentence)).right)
        .isGreaterThanOrEqualTo(12);
    assertThat(confidenceByRightness.get(true))
        .isGreaterThan(0.3)
        .isGreaterThan(confidenceByRightness.get(false) + 0.05);
  }

  static Stream<Named<UnaryOperator<String>>> spellings() {
    return Stream.of(
        Named.of("jiugongge", text -> keys("jiugongge", text)),
        Named.of("old-phone-pad", text -> keys("old-phone-pad", text)),
        Named.of("space on star", text -> keys("space-on-star", text)),
        Named.of("key-count in quotes", text -> "“" + keys("key-count", text) + "”"),
        Named.of("run-together", text -> keys("run-together", text)),
        Named.of("t9 with bars", text -> keys("t9", text).replace("0", " | ")),
        Named.of("tabs for spaces", text -> keys("zjw", text).replace(" 0 ", "\t")),
        Named.of("semicolons", text -> "(" + keys("zjw", text).replace(" ", "; ") + ")"),
        Named.of("tags", text -> "<" + keys("zjw", text).replace(" ", "><") + ">"));
  }

  @ParameterizedTest
  @MethodSource("spellings")
  void autoReadsMostSentencesHoweverTheyAreWritten(UnaryOperator<String> spelling)
      throws IOException {
    Score score = score("auto", "english.txt", spelling);
    assertThat(score.right).isGreaterThanOrEqualTo(34);
    assertThat(score.sure).isGreaterThanOrEqualTo(18);
    assertThat(score.wrongAndSure).isLessThanOrEqualTo(score.sure / 20);
  }

  @ParameterizedTest
  @ValueSource(strings = {"auto", "t9", "t9-pinyin", "run-together", "run-together-pinyin"})
  void noDialectIsSureOfRandomKeys(String dialect) {
    List<Function<Random, String>> kinds =
        List.of(
            random -> Long.toString(random.nextLong(100_000_000, 1L << 50)),
            random ->
                random.nextInt(222, 999)
                    + " "
                    + random.nextInt(222, 999)
                    + " "
                    + random.nextInt(2222, 9999),
            random -> keys("zjw", randomLetters(random)),
            random -> keys("run-together", randomLetters(random)));
    Random random = new Random(1);
    for (Function<Random, String> kind : kinds) {
      assertThat(Stream.generate(() -> kind.apply(random)).limit(100))
          .filteredOn(keys -> isSure(DIALECTS.get(dialect).decode(keys)))
          .hasSizeLessThanOrEqualTo(2);
    }
  }

  private static String randomLetters(Random random) {
    return random
        .ints(12, 'A', 'Z' + 1)
        .mapToObj(Character::toString)
        .collect(Collectors.joining());
  }

  private static Score score(String dialect, String file, UnaryOperator<String> spelling)
      throws IOException {
    int right = 0;
    int sure = 0;
    int wrongAndSure = 0;
    for (String sentence : Files.readAllLines(SENTENCES.resolve(file))) {
      Result result = DIALECTS.get(dialect).decode(spelling.apply(sentence));
      boolean isRight = result.toString().toLowerCase(Locale.ROOT).equals(sentence);
      right += isRight ? 1 : 0;
      sure += isSure(result) ? 1 : 0;
      wrongAndSure += isSure(result) && !isRight ? 1 : 0;
    }
    return new Score(right, sure, wrongAndSure);
  }

  private static boolean isSure(Result result) {
    return result instanceof Text text && text.confidence().orElseThrow() >= SURE;
  }

  private static String keys(String dialect, String text) {
    return ((Text) DIALECTS.get(dialect).encode(text)).text();
  }
}
