package dev.multitap.bench;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;

/** Measures each contender once a round, in turn, and reports ratios. See {@code src/bench/run}. */
public final class Benchmark {
  private static final int ROUNDS = Integer.getInteger("rounds", 4);
  private static final String EARLIER = "earlier-";

  /**
   * One figure over another, and the ratio aimed for, or 0 if there is no target. The sense is 1 if
   * more is better, else -1.
   */
  record Row(String group, String title, String figure, String baseline, double target, int sense) {
    boolean needsEarlierRelease() {
      return baseline.startsWith(EARLIER);
    }
  }

  /** A row's ratios, one from each round, sorted. */
  record Finding(Row row, double[] ratios) {
    double median() {
      return Benchmark.median(ratios);
    }

    boolean meetsTarget() {
      return row.sense * (median() - row.target) >= 0;
    }
  }

  private static final List<Row> ROWS =
      List.of(
          new Row(
              "service", "Service, against textbook Streams", "service/s", "textbook/s", 1.75, 1),
          new Row("service", "Service, against no-op Streams", "service/s", "no-op/s", 0.9, 1),
          new Row(
              "service",
              "Service from a cold start, against textbook",
              "service-cold/s",
              "textbook-cold/s",
              1.5,
              1),
          new Row(
              "service",
              "Processor time, against textbook",
              "service-cpu-s",
              "textbook-cpu-s",
              1,
              -1),
          new Row(
              "limit", "Service, against a plain client loop", "service/s", "client-loop/s", 0, 1),
          new Row(
              "limit",
              "Processor time, against the client loop",
              "service-cpu-s",
              "client-loop-cpu-s",
              0,
              -1),
          new Row(
              "json",
              "JSON events, against textbook with a tree",
              "service-json/s",
              "textbook-json/s",
              1.75,
              1),
          new Row(
              "json",
              "Processor time for JSON, against textbook",
              "service-json-cpu-s",
              "textbook-json-cpu-s",
              1,
              -1),
          new Row(
              "avro",
              "Avro events, against generic records",
              "service-avro/s",
              "textbook-avro/s",
              1.5,
              1),
          new Row(
              "avro",
              "Processor time for Avro, against textbook",
              "service-avro-cpu-s",
              "textbook-avro-cpu-s",
              1,
              -1),
          new Row(
              "protobuf",
              "Protobuf events, against DynamicMessage",
              "service-protobuf/s",
              "textbook-protobuf/s",
              1,
              1),
          new Row(
              "presses",
              "Presses, against session windows",
              "service-presses/s",
              "textbook-presses/s",
              10,
              1),
          new Row(
              "stuck",
              "A press in a message of 30,000, against 3,000",
              "30000-presses-cpu-s",
              "3000-presses-cpu-s",
              1.1,
              -1),
          new Row(
              "pipe",
              "Service, against kcat, awk and kcat",
              "service-cold/s",
              "kcat-awk-cold/s",
              1,
              1),
          new Row(
              "bad",
              "One record in ten bad, against none",
              "one-in-ten-bad/s",
              "service/s",
              0.85,
              1),
          new Row(
              "lines",
              "100 lines a record, against a bare copy",
              "100-lines/s",
              "bare-copy/s",
              3,
              1),
          new Row(
              "replay",
              "Replay, against a copy with its headers",
              "replay/s",
              "header-copy/s",
              0.8,
              1),
          new Row(
              "scale",
              "Rate on ten times the records",
              "service-cold/s",
              "a-tenth-cold/s",
              0.91,
              1),
          new Row(
              "latency",
              "p99 latency, against textbook",
              "service-p99-ms",
              "textbook-p99-ms",
              1,
              -1),
          new Row(
              "latency",
              "Low-latency profile, against textbook",
              "low-latency-p99-ms",
              "textbook-p99-ms",
              0.35,
              -1),
          new Row(
              "prompts",
              "Press to preview, against a record",
              "preview-p99-ms",
              "low-latency-p99-ms",
              1.5,
              -1),
          new Row(
              "prompts",
              "# to answer, against a record",
              "answer-p99-ms",
              "low-latency-p99-ms",
              0,
              -1),
          new Row(
              "follow", "Following 1 GB, against 1 MB", "follow-1GB-ms", "follow-1MB-ms", 2, -1),
          new Row(
              "folder",
              "A new file among 5,000, against 500",
              "5000-files-cpu-ms",
              "500-files-cpu-ms",
              2,
              -1),
          new Row(
              "decoder", "Decoder, against split and a map", "decoder-MB/s", "split-MB/s", 6, 1),
          new Row("file", "decode --file, against mawk", "decode-file-MB/s", "mawk-MB/s", 12, 1),
          new Row("jq", "decode --format json, against jq", "decode-json-MB/s", "jq-MB/s", 10, 1),
          new Row(
              "csv", "Presses from CSV, against mawk", "decode-presses/s", "mawk-presses/s", 1, 1),
          new Row(
              "lookups",
              "Time for a lookup in a million, against a thousand",
              "million-ns",
              "thousand-ns",
              5,
              -1),
          new Row(
              "lookups",
              "The same for two keys",
              "million-two-keys-ns",
              "thousand-two-keys-ns",
              5,
              -1),
          new Row(
              "lookups",
              "Lookups from a file, against SQLite",
              "decode-lookups/s",
              "sqlite-lookups/s",
              10,
              1),
          new Row(
              "serve",
              "p99 of serve, against a fixed answer",
              "serve-p99-ms",
              "fixed-answer-p99-ms",
              2,
              -1),
          new Row(
              "serve",
              "p99 of its first second, against later",
              "serve-first-second-p99-ms",
              "serve-p99-ms",
              0,
              -1),
          new Row(
              "serve",
              "p99 with a million entries, against a fixed answer",
              "serve-million-p99-ms",
              "fixed-answer-p99-ms",
              0,
              -1),
          new Row(
              "recordings",
              "Time for an hour of sound, against multimon-ng",
              "hour-s",
              "multimon-hour-s",
              1,
              -1),
          new Row("recordings", "Time for ten hours, against one", "ten-hours-s", "hour-s", 10, -1),
          new Row(
              "start", "Time for one line, against hello-world", "one-line-ms", "hello-ms", 8, -1),
          earlier("service", "service/s", 1),
          earlier("latency", "service-p99-ms", -1),
          earlier("json", "service-json/s", 1),
          earlier("avro", "service-avro/s", 1),
          earlier("protobuf", "service-protobuf/s", 1),
          earlier("presses", "service-presses/s", 1),
          earlier("prompts", "preview-p99-ms", -1),
          earlier("prompts", "answer-p99-ms", -1),
          earlier("follow", "follow-1GB-ms", -1),
          earlier("file", "decode-file-MB/s", 1),
          earlier("csv", "decode-presses/s", 1),
          earlier("lookups", "decode-lookups/s", 1),
          earlier("lookups", "million-ns", -1),
          earlier("lookups", "million-two-keys-ns", -1),
          earlier("recordings", "hour-s", -1),
          earlier("start", "one-line-ms", -1),
          earlier("inference", "decode-t9/s", 1),
          earlier("inference", "auto/s", 1),
          earlier("inference", "one-guess-ms", -1));

  private Benchmark() {}

  /** A figure against that of the release which {@code -Dearlier} names. It may be 5% worse. */
  private static Row earlier(String group, String figure, int sense) {
    String title = figure + ", against the earlier release";
    return new Row(
        EARLIER + group, title, figure, EARLIER + figure, sense > 0 ? 0.95 : 1.05, sense);
  }

  /** Takes the groups to run, or with none, runs all. */
  public static void main(String[] groups) throws Exception {
    List<Row> rows =
        ROWS.stream()
            .filter(row -> System.getProperty("earlier") != null || !row.needsEarlierRelease())
            .filter(row -> groups.length == 0 || List.of(groups).contains(row.group))
            .toList();
    Map<String, double[]> figures = measure(rows);

    System.out.println("| work | ratio | spread | target | medians |\n|---|---|---|---|---|");
    for (Row row : rows) {
      double[] ours = figures.get(row.figure);
      double[] theirs = figures.get(row.baseline);
      Finding finding =
          new Finding(
              row,
              IntStream.range(0, ROUNDS).mapToDouble(i -> ours[i] / theirs[i]).sorted().toArray());

      System.out.printf(
          "| %s | **%.2f** | %.2f to %.2f | %s | %s; %s |%n",
          row.title,
          finding.median(),
          finding.ratios[0],
          finding.ratios[ROUNDS - 1],
          row.target == 0
              ? "none"
              : (row.sense > 0 ? "≥ " : "≤ ")
                  + row.target
                  + (finding.meetsTarget() ? "" : ", missed"),
          describe(row.figure, median(ours)),
          describe(row.baseline, median(theirs)));
    }
  }

  /** Each figure that the rows need, from each round. */
  private static Map<String, double[]> measure(List<Row> rows) throws Exception {
    Map<String, double[]> figures = new LinkedHashMap<>();
    List<String> names = rows.stream().flatMap(row -> Stream.of(row.figure, row.baseline)).toList();
    // The machine's speed drifts, so an earlier release is measured right next to this one.
    names.stream()
        .flatMap(name -> Stream.of(name, EARLIER + name))
        .filter(names::contains)
        .forEach(name -> figures.put(name, new double[ROUNDS]));
    try (Stand stand = new Stand()) {
      Throughput throughput = new Throughput(stand);
      Map<String, Callable<Double>> contenders = new HashMap<>(throughput.contenders());
      contenders.putAll(new Latency(stand).contenders());
      PromptLatency prompts = new PromptLatency(stand);
      contenders.putAll(prompts.contenders());
      contenders.putAll(new Following(stand).contenders());
      Commands commands = new Commands(stand);
      contenders.putAll(commands.contenders());
      Lookups lookups = new Lookups(commands);
      contenders.putAll(lookups.contenders());
      contenders.putAll(new Serving(lookups).contenders());
      Recordings recordings = new Recordings(commands, stand.directory);
      contenders.putAll(recordings.contenders());
      contenders.put("decoder-MB/s", () -> DecoderBenchmark.megabytesPerSecond("multitap"));
      contenders.put("split-MB/s", () -> DecoderBenchmark.megabytesPerSecond("splitAndMap"));
      List<Map.Entry<String, double[]>> inTurn = new ArrayList<>(figures.entrySet());
      for (int round = 0; round < ROUNDS; round++) {
        throughput.startRound();
        prompts.startRound();
        // Whoever goes first meets another machine, so the order turns round each time.
        Collections.reverse(inTurn);
        for (Map.Entry<String, double[]> figure : inTurn) {
          String name = Strings.CS.removeStart(figure.getKey(), EARLIER);
          stand.launcher =
              name.equals(figure.getKey()) ? Stand.OWN_LAUNCHER : System.getProperty("earlier");
          figure.getValue()[round] = contenders.get(name).call();
          System.err.printf(
              "round %d: %s %,.1f%n", round + 1, figure.getKey(), figure.getValue()[round]);
        }
      }
      if (figures.containsKey("hour-s")) {
        stand.launcher = Stand.OWN_LAUNCHER;
        recordings.printNoiseTable();
        Recordings.printCallTable();
      }
    }
    return figures;
  }

  private static String describe(String figure, double value) {
    return String.format(value < 20 ? "%s %.1f" : "%s %,.0f", figure, value);
  }

  static double median(double[] values) {
    double[] sorted = Arrays.stream(values).sorted().toArray();
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }
}
