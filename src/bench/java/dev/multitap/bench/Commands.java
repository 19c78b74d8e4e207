package dev.multitap.bench;

import dev.multitap.keypad.Dialects;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;

/** Whole commands, from start to exit. */
final class Commands {
  private static final String SMALL_HEAP = "-Xmx64m";
  private static final String MODEL_HEAP = "-Xmx256m";
  private static final int LINES = 4_000_000;
  private static final int EVENTS = 1_000_000;
  private static final int SENTENCES = 20_000;
  private static final int STARTS = 11;
  private static final Calls CALLS = new Calls(20_000, 20);

  /** A sentence takes one phrase from each of these. */
  private static final List<List<String>> PHRASES =
      List.of(
          List.of("I", "WE", "THEY", "MY SISTER", "THE TEACHER", "OUR FRIENDS", "NOBODY"),
          List.of("WILL BRING", "FOUND", "WANTED", "FORGOT", "COULD NOT SEE", "PAID FOR"),
          List.of("THE TICKETS", "YOUR LETTER", "SOME WATER", "A NEW PHONE", "THAT PICTURE"),
          List.of("AT THE STATION", "AFTER DINNER", "THIS MORNING", "ON THE WAY TO SCHOOL"));

  private final Stand stand;
  private final Path output;

  Commands(Stand stand) {
    this.stand = stand;
    output = stand.directory.resolve("output.txt");
  }

  String launcher() {
    return stand.launcher;
  }

  Map<String, Callable<Double>> contenders() {
    Map<String, Callable<Double>> figures = new HashMap<>();
    figures.put("decode-file-MB/s", () -> keys(launcher(), "decode", "--dialect", "zjw", "--file"));
    figures.put("mawk-MB/s", () -> keys("mawk", Workload.awk()));
    figures.put(
        "decode-json-MB/s",
        () -> events(launcher(), "decode", "--dialect", "zjw", "--format", "json", "--file"));
    figures.put("jq-MB/s", () -> events("jq", "-c", jq()));
    figures.put(
        "decode-presses/s",
        () -> presses(launcher(), "decode", "--dialect", "zjw", "--format", "csv", "--file"));
    figures.put("mawk-presses/s", () -> presses("mawk", "-F,", Workload.awkLetters() + Calls.AWK));
    figures.put("decode-t9/s", this::t9);
    figures.put("auto/s", this::auto);
    figures.put(
        "one-line-ms", () -> millis("HI", launcher(), "decode", "--dialect", "zjw", "44", "444"));
    figures.put(
        "hello-ms",
        () ->
            millis("HI", "java", "-cp", "target/multitap-cli/test-classes", Hello.class.getName()));
    figures.put("one-guess-ms", () -> millis("HELLO", launcher(), "decode", "4433555555666"));
    return figures;
  }

  /** Messages end in another order for each contender. */
  private double presses(String... command) throws Exception {
    Path input =
        file(
            "presses.csv",
            () ->
                Stream.concat(
                    Stream.of("time,sender,key"),
                    CALLS.stream()
                        .map(press -> press.millis() + "," + press.sender() + "," + press.key())));
    double seconds = seconds(MODEL_HEAP, ArrayUtils.add(command, input.toString()));
    Stand.check(
        Files.readAllLines(output).stream()
            .sorted()
            .toList()
            .equals(IntStream.range(0, CALLS.messages()).mapToObj(Calls::text).sorted().toList()),
        "the output is right");
    return CALLS.presses() / seconds;
  }

  private double keys(String... command) throws Exception {
    return megabytesPerSecond(
        command,
        file("keys.txt", LINES, i -> Workload.KEYS.get(i % Workload.VARIETY)),
        file("texts.txt", LINES, i -> Workload.TEXTS.get(i % Workload.VARIETY)));
  }

  private double events(String... command) throws Exception {
    IntFunction<String> start =
        i -> "{\"id\":" + i + ",\"keys\":\"" + Workload.KEYS.get(i % Workload.VARIETY) + "\"";
    return megabytesPerSecond(
        command,
        file("keys.json", EVENTS, i -> start.apply(i) + "}"),
        file(
            "texts.json",
            EVENTS,
            i ->
                start.apply(i)
                    + ",\"text\":\""
                    + Workload.TEXTS.get(i % Workload.VARIETY)
                    + "\"}"));
  }

  /** The usual decoder in jq. */
  private static String jq() {
    return Baselines.LETTERS.entrySet().stream()
        .map(entry -> "\"" + entry.getKey() + "\":\"" + entry.getValue() + "\"")
        .collect(
            Collectors.joining(
                ",", "{", "} as $m | .text = (.keys | split(\" \") | map($m[.]) | add)"));
  }

  private double megabytesPerSecond(String[] command, Path input, Path expected) throws Exception {
    double seconds = seconds(SMALL_HEAP, ArrayUtils.add(command, input.toString()));
    Stand.check(Files.mismatch(output, expected) < 0, "the output is right");
    return Files.size(input) / 1e6 / seconds;
  }

  private double t9() throws Exception {
    return sentencesPerSecond(MODEL_HEAP, "t9", List.of("t9"));
  }

  /** Told of one processor, the command decodes on one thread. */
  private double auto() throws Exception {
    return sentencesPerSecond(
        MODEL_HEAP + " -XX:ActiveProcessorCount=1",
        "auto",
        List.of("jiugongge", "zjw", "key-count", "run-together", "t9"));
  }

  /** The sentences are written in each of some dialects in turn. */
  private double sentencesPerSecond(String options, String reader, List<String> writers)
      throws Exception {
    Path input =
        file(
            reader + ".txt",
            SENTENCES,
            i ->
                Dialects.builtIn()
                    .get(writers.get(i % writers.size()))
                    .encode(sentence(i))
                    .toString());
    double seconds =
        seconds(options, launcher(), "decode", "--dialect", reader, "--file", input.toString());
    List<String> texts = Files.readAllLines(output);
    long right =
        IntStream.range(0, SENTENCES).filter(i -> texts.get(i).equals(sentence(i))).count();
    Stand.check(right > 0.8 * SENTENCES, "most sentences are right");
    return SENTENCES / seconds;
  }

  private static String sentence(int number) {
    List<String> words = new ArrayList<>();
    int rest = number;
    for (List<String> choices : PHRASES) {
      words.add(choices.get(rest % choices.size()));
      rest /= choices.size();
    }
    return String.join(" ", words);
  }

  private double millis(String text, String... command) throws Exception {
    double[] times = new double[STARTS];
    for (int i = 0; i < STARTS; i++) {
      times[i] = 1000 * seconds(MODEL_HEAP, command);
      Stand.check(Files.readString(output).equals(text + "\n"), "the output is " + text);
    }
    return Benchmark.median(times);
  }

  /** The lines that the last command printed. */
  List<String> output() throws IOException {
    return Files.readAllLines(output);
  }

  double seconds(String heap, String... command) throws Exception {
    Files.deleteIfExists(output);
    ProcessBuilder process =
        new ProcessBuilder(command)
            .redirectOutput(output.toFile())
            .redirectError(ProcessBuilder.Redirect.DISCARD);
    process.environment().put("JAVA_OPTS", heap);
    long start = System.nanoTime();
    Stand.check(process.start().waitFor() == 0, "the command succeeds");
    return (System.nanoTime() - start) / 1e9;
  }

  Path file(String name, int lines, IntFunction<String> line)
      throws IOException, InterruptedException {
    return file(name, () -> IntStream.range(0, lines).mapToObj(line));
  }

  /** Written when it is first needed, and synced so that the writing is not timed. */
  Path file(String name, Supplier<Stream<String>> lines) throws IOException, InterruptedException {
    Path file = stand.directory.resolve(name);
    if (!Files.exists(file)) {
      Files.write(file, (Iterable<String>) lines.get()::iterator);
      new ProcessBuilder("sync").start().waitFor();
    }
    return file;
  }

  static final class Hello {
    public static void main(String[] args) {
      System.out.println("HI");
    }
  }
}
