package dev.multitap.language;

import dev.multitap.keypad.Dialect;
import dev.multitap.keypad.Dialects;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Tries an {@code auto} on keys as people write them, and on digits that are no message. */
final class Honesty {
  private static final int EACH = 150;
  private static final Dialects DIALECTS = Dialects.builtIn();

  private static final List<UnaryOperator<String>> LAYOUTS =
      List.of(
          Honesty::taps,
          text -> taps(text).replaceFirst(" 0 ", ", ") + "!",
          text -> "{" + taps(text).replace(" 0 ", "_") + "}",
          text -> "[" + taps(text).replace(" ", ", ") + "]",
          text -> '"' + taps(text) + '"',
          text -> taps(text).replace(' ', '+'),
          text -> taps(text).replace(" 0 ", "    "),
          text -> taps(text).replace(" 0 ", " # "),
          text -> taps(text).replace(" 0 ", " 1 "),
          text -> DIALECTS.get("nokia").encode(text.toLowerCase(Locale.ROOT) + ".").toString(),
          text -> DIALECTS.get("old-phone-pad").encode(text).toString(),
          text -> DIALECTS.get("t9").encode(text).toString().replace('0', '-'));

  private static final List<Function<Random, String>> NON_MESSAGES =
      List.of(
          random -> Long.toString(random.nextLong(100_000_000L, 10_000_000_000_000_000L)),
          random -> LocalDate.ofEpochDay(random.nextInt(-7_000, 22_000)).toString(),
          random ->
              "%d-%d-%04d"
                  .formatted(
                      random.nextInt(200, 1000), random.nextInt(200, 1000), random.nextInt(10_000)),
          random -> taps(new String(random.ints(14, 'A', 'Z' + 1).toArray(), 0, 14)));

  private Honesty() {}

  private static String taps(String text) {
    return DIALECTS.get("zjw").encode(text).toString();
  }

  static void print(List<String> sentences) {
    System.out.println(
        "\n"
            + "| dialect | right in twelve layouts | in the worst | wrong and sure | non-messages"
            + " that it is sure of |\n"
            + "|---|---|---|---|---|");
    List<String> longer = sentences.stream().filter(text -> text.split(" ").length > 2).toList();
    for (Dialect reader : List.of(DIALECTS.get("auto"), DIALECTS.get("multilingual"))) {
      Random random = new Random(1);
      List<Score> scores = new ArrayList<>();
      for (UnaryOperator<String> layout : LAYOUTS) {
        List<String> wanted = random.ints(EACH, 0, longer.size()).mapToObj(longer::get).toList();
        scores.add(Score.of(reader, wanted, wanted.stream().map(layout).toList()));
      }
      List<String> noise =
          NON_MESSAGES.stream()
              .flatMap(kind -> Stream.generate(() -> kind.apply(random)).limit(EACH))
              .toList();
      DoubleSummaryStatistics right =
          scores.stream().mapToDouble(Score::sentences).summaryStatistics();
      System.out.printf(
          "| `%s` | %.1f%% | %.1f%% | %d of %,d | %d of %d |%n",
          reader,
          right.getAverage(),
          right.getMin(),
          scores.stream().mapToLong(Score::wrongAndSure).sum(),
          EACH * scores.size(),
          Score.of(reader, noise, noise).sureCount(),
          noise.size());
    }
  }
}
