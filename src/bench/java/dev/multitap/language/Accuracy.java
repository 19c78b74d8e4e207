package dev.multitap.language;

import dev.multitap.keypad.Dialect;
import dev.multitap.keypad.Dialects;
import dev.multitap.keypad.Text;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Prints each table of accuracy in {@code docs/inference.md}, which describes the folder that it
 * takes. It sits in this package to give the dictionary rule the model's own words.
 */
public final class Accuracy {
  private static final Dialects DIALECTS = Dialects.builtIn();
  private static final String LANGUAGES =
      "de german,fr french,es spanish,it italian,pt portuguese,nl dutch,ru russian,pl polish,cs"
          + " czech";
  private static final int FEW_LINES = 2_000;

  private Accuracy() {}

  public static void main(String[] args) throws IOException {
    Path folder = Path.of(args[0]);
    List<String> english = Files.readAllLines(folder.resolve("english.txt"));
    List<String> pinyin = Files.readAllLines(folder.resolve("pinyin.txt"));
    header(
        "dialect | words right | longest group first | first dictionary word | sentences right |"
            + " right at 0.9 or more");
    for (String notation : List.of("run-together", "t9")) {
      besideRules(notation, "en", english);
      besideRules(notation + "-pinyin", "pinyin", pinyin);
    }
    Score mixed =
        Score.of(
            DIALECTS.get("auto"),
            english,
            keys(english, "jiugongge", "zjw", "key-count", "run-together", "t9"));
    System.out.printf(
        "| `auto`, on five notations in turn | %.2f%% | | | %s%n", mixed.words(), mixed.cells());
    List<String> joined = unspaced(english);
    System.out.printf(
        "| `run-together`, with no spaces | | | | %s%n", score("run-together", joined).cells());
    chinese(pinyin, Files.readAllLines(folder.resolve("chinese.txt")));
    languages(folder.resolve("languages"));
    Honesty.print(english);
    trained(pinyin, Files.readAllLines(folder.resolve("pinyin-train.txt")));
  }

  private static void header(String cells) {
    System.out.printf("%n| %s |%n|%s%n", cells, "---|".repeat(cells.split("\\|").length));
  }

  /** The sentences, written in each of the dialects in turn. */
  private static List<String> keys(List<String> sentences, String... writers) {
    return IntStream.range(0, sentences.size())
        .mapToObj(
            i -> ((Text) DIALECTS.get(writers[i % writers.length]).encode(sentences.get(i))).text())
        .toList();
  }

  private static Score score(String dialect, List<String> sentences) {
    return Score.of(DIALECTS.get(dialect), sentences, keys(sentences, dialect));
  }

  private static List<String> unspaced(List<String> sentences) {
    return sentences.stream().map(sentence -> sentence.replace(" ", "")).toList();
  }

  private static void besideRules(String dialect, String language, List<String> sentences) {
    Map<String, String> firstWord = new HashMap<>();
    for (Lexicon.Entry word : Language.shipped(language).orElseThrow().model().lexicon.entries()) {
      firstWord.putIfAbsent(
          DIALECTS.get(dialect).encode(word.spelling()).toString(), word.spelling());
    }
    UnaryOperator<String> longestGroupFirst =
        keys ->
            DIALECTS
                .get("zjw")
                .decode(keys.replaceAll("([79])\\1{0,3}|(\\d)\\2{0,2}", "$0 "))
                .toString();
    UnaryOperator<String> byDictionary =
        keys ->
            Stream.of(keys.split("0"))
                .map(word -> firstWord.getOrDefault(word, "?"))
                .collect(Collectors.joining(" "));
    List<String> keys = keys(sentences, dialect);
    Score score = score(dialect, sentences);
    System.out.printf(
        "| `%s` | %.2f%% | %.1f%% | %.1f%% | %s%n",
        dialect,
        score.words(),
        Score.words(sentences, keys.stream().map(longestGroupFirst).toList()),
        Score.words(sentences, keys.stream().map(byDictionary).toList()),
        score.cells());
  }

  private static void chinese(List<String> pinyin, List<String> characters) {
    header("dialect | characters right | sentences right | right at 0.9 or more");
    BiConsumer<String, Score> row =
        (title, score) ->
            System.out.printf("| %s | %.1f%% | %s%n", title, score.characters(), score.cells());
    Dialect t9 = DIALECTS.get("t9-chinese");
    row.accept(
        "`zjw-chinese`", Score.of(DIALECTS.get("zjw-chinese"), characters, keys(pinyin, "zjw")));
    row.accept("`t9-chinese`", Score.of(t9, characters, keys(pinyin, "t9")));
    row.accept(
        "`t9-chinese`, with no breaks", Score.of(t9, characters, keys(unspaced(pinyin), "t9")));
  }

  private static void languages(Path folder) throws IOException {
    header(
        "language | words right in `run-together-` | in `multilingual` | in `t9-` | T9 sentences"
            + " right | right at 0.9 or more");
    for (String language : LANGUAGES.split(",")) {
      String name = language.substring(3);
      List<String> sentences =
          Files.readAllLines(folder.resolve(language.substring(0, 2) + ".txt"));
      Score t9 = score("t9-" + name, sentences);
      System.out.printf(
          "| %s | %.1f%% | %.1f%% | %.1f%% | %s%n",
          name,
          score("run-together-" + name, sentences).words(),
          Score.of(DIALECTS.get("multilingual"), sentences, keys(sentences, name, "t9-" + name))
              .words(),
          t9.words(),
          t9.cells());
    }
  }

  private static void trained(List<String> sentences, List<String> corpus) throws IOException {
    header("model of pinyin | words right in T9");
    LanguageModel shipped = Language.shipped("pinyin").orElseThrow().model();
    List<String> few = corpus.subList(0, FEW_LINES);
    Map<String, Dialect> readers = new LinkedHashMap<>();
    readers.put("shipped", DIALECTS.get("t9-pinyin"));
    readers.put("%,d lines".formatted(few.size()), train(new Trainer(), few));
    readers.put(
        "%,d lines, with `--base pinyin`".formatted(few.size()), train(new Trainer(shipped), few));
    readers.put("%,d lines".formatted(corpus.size()), train(new Trainer(), corpus));
    readers.forEach(
        (title, reader) ->
            System.out.printf(
                "| %s | %.1f%% |%n",
                title, Score.of(reader, sentences, keys(sentences, "t9")).words()));
  }

  private static Dialect train(Trainer trainer, List<String> corpus) throws IOException {
    corpus.forEach(trainer::add);
    Path folder = Files.createTempDirectory(Path.of("target"), "accuracy");
    try (OutputStream out = Files.newOutputStream(folder.resolve("own.model"))) {
      trainer.write(out);
    }
    String toml = "[dialects.own]\nextends = \"t9\"\nlanguage = \"own.model\"\n";
    return DIALECTS.with(Files.writeString(folder.resolve("own.toml"), toml)).get("own");
  }
}
