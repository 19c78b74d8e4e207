package dev.multitap.bench;

import dev.multitap.keypad.Dialect;
import dev.multitap.keypad.Dialects;
import dev.multitap.keypad.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Lookups in lists of made-up people, in a heap of 256 MB. A query is the first three to ten keys
 * of someone's last and first name.
 */
final class Lookups {
  static final int MILLION = 1_000_000;
  private static final int SQLITE_QUERIES = 3000;
  private static final String HEAP = "-Xmx256m";

  /** They match over a hundred thousand of the million. */
  private static final String TWO_KEYS = "72";

  /**
   * The same answer as Multitap's, less the near entries and the rule that whole words come first.
   */
  private static final String QUERY =
      "SELECT count(DISTINCT id) FROM keys WHERE keys >= '%1$s' AND keys < '%1$s:';"
          + " SELECT first, last FROM people WHERE rowid IN (SELECT id FROM keys"
          + " WHERE keys >= '%1$s' AND keys < '%1$s:' LIMIT 10);";

  private final Commands commands;

  Lookups(Commands commands) {
    this.commands = commands;
  }

  Map<String, Callable<Double>> contenders() {
    return Map.of(
        "million-ns", () -> nanos(MILLION, queries(MILLION)),
        "thousand-ns", () -> nanos(1000, queries(1000)),
        "million-two-keys-ns", () -> nanos(MILLION, commands.file("two-keys", 1000, i -> TWO_KEYS)),
        "thousand-two-keys-ns", () -> nanos(1000, commands.file("two-keys", 1000, i -> TWO_KEYS)),
        "decode-lookups/s", this::fromFile,
        "sqlite-lookups/s", this::sqlite);
  }

  private double nanos(int size, Path queries) throws Exception {
    commands.seconds(
        "",
        "java",
        HEAP,
        "-XX:+UseParallelGC",
        "-cp",
        Path.of(commands.launcher()).resolveSibling("../target/lib/*")
            + ":"
            + System.getProperty("java.class.path"),
        Timer.class.getName(),
        dialects(size).toString(),
        queries.toString());
    List<String> figures = commands.output();
    Stand.check(size < MILLION || Integer.parseInt(figures.get(1)) > 0, "the queries find someone");
    Stand.check(
        size < MILLION
            || !queries.endsWith("two-keys")
            || Integer.parseInt(figures.get(1)) >= 100_000,
        "two keys match a hundred thousand");
    return Double.parseDouble(figures.get(0));
  }

  /** From start to exit, so with the loading of the list. */
  private double fromFile() throws Exception {
    double seconds =
        commands.seconds(
            HEAP,
            commands.launcher(),
            "decode",
            "--dialects",
            dialects(MILLION).toString(),
            "-d",
            "people",
            "--file",
            queries(MILLION).toString());
    Stand.check(
        commands.output().stream().filter(line -> !line.isEmpty()).count() == MILLION,
        "each query finds someone");
    return MILLION / seconds;
  }

  /** Its table and index are made beforehand. */
  private double sqlite() throws Exception {
    Path people = people(MILLION);
    Path database = people.resolveSibling("people.db");
    if (!Files.exists(database)) {
      Path keys =
          commands.file(
              "keys.csv", 2 * MILLION, i -> keys(name(i) + name(i ^ 1)) + "," + (i / 2 + 1));
      commands.seconds(
          "",
          "sqlite3",
          database.toString(),
          "CREATE TABLE keys(keys TEXT, id INTEGER)",
          ".import --csv " + people + " people",
          ".import --csv " + keys + " keys",
          "CREATE INDEX by_keys ON keys(keys, id)");
    }
    Path script =
        commands.file("queries.sql", SQLITE_QUERIES, i -> QUERY.formatted(query(i, MILLION)));
    double seconds = commands.seconds("", "sqlite3", database.toString(), ".read " + script);
    Stand.check(
        commands.output().stream().filter(line -> line.matches("[1-9]\\d*")).count()
            == SQLITE_QUERIES,
        "each query finds someone");
    return SQLITE_QUERIES / seconds;
  }

  Path dialects(int size) throws Exception {
    String toml =
        "[dialects.people]\nextends = 'lookup'\nspell = ['first', 'last']\nlist = '%s'"
            .formatted(people(size).getFileName());
    return commands.file(size + ".toml", () -> Stream.of(toml));
  }

  private Path people(int size) throws Exception {
    return commands.file(
        size + ".csv",
        size + 1,
        i -> i == 0 ? "first,last" : name(2 * i - 2) + "," + name(2 * i - 1));
  }

  private Path queries(int size) throws Exception {
    return commands.file(
        size + "-queries", size < MILLION ? MILLION / 5 : MILLION, i -> query(i, size));
  }

  static String query(int number, int size) {
    SplittableRandom random = new SplittableRandom(-1L - number);
    int person = random.nextInt(size);
    String keys = keys(name(2 * person + 1) + name(2 * person));
    return keys.substring(0, Math.min(keys.length(), random.nextInt(3, 11)));
  }

  /** Two to four syllables. */
  private static String name(int number) {
    SplittableRandom random = new SplittableRandom(number);
    StringBuilder name = new StringBuilder();
    for (int left = random.nextInt(2, 5); left > 0; left--) {
      name.append("BCDFGHKLMNPRSTVWZ".charAt(random.nextInt(17)))
          .append("AAEIOU".charAt(random.nextInt(6)));
    }
    return name.toString();
  }

  private static String keys(String letters) {
    StringBuilder keys = new StringBuilder();
    letters
        .chars()
        .forEach(letter -> keys.append("22233344455566677778889999".charAt(letter - 'A')));
    return keys.toString();
  }

  /** Prints the mean time of {@link Dialect#decode} once it is warm, and the mean count. */
  static final class Timer {
    private static final int LOOKUPS = 200_000;

    public static void main(String[] args) throws IOException {
      Dialect people = Dialects.builtIn().with(Path.of(args[0])).get("people");
      List<String> queries;
      try (Stream<String> lines = Files.lines(Path.of(args[1]))) {
        queries = lines.limit(3 * LOOKUPS).toList();
      }
      count(people, queries, 0, 2 * LOOKUPS);
      long start = System.nanoTime();
      long matches = count(people, queries, 2 * LOOKUPS, 3 * LOOKUPS);
      System.out.println((System.nanoTime() - start) / LOOKUPS + "\n" + matches / LOOKUPS);
    }

    private static long count(Dialect people, List<String> queries, int from, int to) {
      return IntStream.range(from, to)
          .mapToObj(i -> (Text) people.decode(queries.get(i % queries.size())))
          .mapToLong(text -> text.matches().orElseThrow().count())
          .sum();
    }
  }
}
