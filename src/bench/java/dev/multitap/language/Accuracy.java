package dev.multitap.language;

import dev.multitap.keypad.Dialect;
import dev.multitap.keypad.Dialects;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Scores the inferred dialects on a file of sentences in capitals, beside two simple rules. It sits
 * in this package to give the dictionary rule the model's own words.
 */
public final class Accuracy {
  private static final Dialects DIALECTS = Dialects.builtIn();
  private static final Dialect ZJW = DIALECTS.get("zjw");
  private static final ThreadMXBean CLOCK = ManagementFactory.getThreadMXBean();

  private Accuracy() {}

  /** Takes {@code en} or {@code pinyin}, and the file. */
  public static void main(String[] args) throws IOException {
    boolean english = args[0].equals("en");
    List<String> sentences = Files.readAllLines(Path.of(args[1]));
    Lexicon lexicon = (english ? LanguageModel.ENGLISH : LanguageModel.PINYIN).get().lexicon;

    System.out.println(
        "| dialect | words | messages a second | longest group first | first dictionary word |");
    for (String notation : List.of("run-together", "t9")) {
      Dialect dialect = DIALECTS.get(english ? notation : notation + "-pinyin");
      Map<String, String> firstWord = new HashMap<>();
      for (Lexicon.Entry word : lexicon.entries()) {
        firstWord.putIfAbsent(dialect.encode(word.spelling()).toString(), word.spelling());
      }
      List<String> keys =
          sentences.stream().map(sentence -> dialect.encode(sentence).toString()).toList();
      double[] seconds = new double[15];
      for (int round = 0; round < seconds.length; round++) {
        long start = CLOCK.getCurrentThreadCpuTime();
        keys.forEach(dialect::decode);
        seconds[round] = (CLOCK.getCurrentThreadCpuTime() - start) / 1e9;
      }
      Arrays.sort(seconds);
      System.out.printf(
          "| `%s` | %.2f%% | %,.0f | %.1f%% | %.1f%% |%n",
          dialect,
          percent(sentences, keys, line -> dialect.decode(line).toString()),
          keys.size() / seconds[seconds.length / 2],
          percent(sentences, keys, Accuracy::longestGroupFirst),
          percent(
              sentences,
              keys,
              line ->
                  Stream.of(line.split("0"))
                      .map(word -> firstWord.getOrDefault(word, "?"))
                      .collect(Collectors.joining(" "))));
    }
  }

  private static String longestGroupFirst(String keys) {
    return ZJW.decode(keys.replaceAll("([79])\\1{0,3}|(\\d)\\2{0,2}", "$0 ")).toString();
  }

  private static double percent(
      List<String> sentences, List<String> keys, UnaryOperator<String> reader) {
    int right = 0;
    int all = 0;
    for (int i = 0; i < sentences.size(); i++) {
      String[] wanted = sentences.get(i).split(" ");
      String[] got = reader.apply(keys.get(i)).split(" ");
      right +=
          (int)
              IntStream.range(0, Math.min(wanted.length, got.length))
                  .filter(word -> wanted[word].equals(got[word]))
                  .count();
      all += wanted.length;
    }
    return 100.0 * right / all;
  }
}
