package dev.multitap.bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.multitap.testing.Child;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;

/** How fast each contender drains a backlog. */
final class Throughput {
  private static final int RECORDS = 4_000_000;
  private static final List<Header> ZJW =
      List.of(new RecordHeader("dialect", "zjw".getBytes(UTF_8)));

  private enum Shape {
    BARE,
    EVERY_TENTH_BAD,
    JSON
  }

  /** One run. The warm figures are for the stretch from 40% to 90% of the backlog. */
  private record Drain(double warmPerSecond, double coldPerSecond, double cpuSecondsPerMillion) {}

  private record Sample(long records, long nanos, Duration cpu) {}

  /** Records of some lines each. */
  private record Backlog(int records, int lines, Shape shape) {
    boolean isBad(int index) {
      return shape == Shape.EVERY_TENTH_BAD && index % 10 == 0;
    }

    String keys(int index) {
      String keys = join(Workload.KEYS, index);
      if (shape == Shape.JSON) {
        return "{\"id\":" + index + ",\"dialect\":\"zjw\",\"keys\":\"" + keys + "\"}";
      }
      return isBad(index) ? keys.substring(0, 50) + "x" + keys.substring(51) : keys;
    }

    String decoded(int index) {
      if (shape == Shape.JSON) {
        return keys(index).replace("}", ",\"text\":\"" + join(Workload.TEXTS, index) + "\"}");
      }
      return isBad(index) ? keys(index) : join(Workload.TEXTS, index);
    }

    String copied(int index) {
      return keys(index).substring(0, Baselines.TEXT_BYTES);
    }

    private String join(List<String> pool, int index) {
      int first = index * lines % (Workload.VARIETY - lines);
      return lines == 1 ? pool.get(first) : String.join("\n", pool.subList(first, first + lines));
    }
  }

  private final Stand stand;
  private final Map<Backlog, String> topics = new HashMap<>();
  private final Map<String, Drain> drains = new HashMap<>();

  Throughput(Stand stand) {
    this.stand = stand;
  }

  /** Several figures come from one run, which is forgotten when the next round starts. */
  void startRound() {
    drains.clear();
  }

  Map<String, Callable<Double>> contenders() {
    Backlog bare = new Backlog(RECORDS, 1, Shape.BARE);
    Backlog json = new Backlog(RECORDS, 1, Shape.JSON);
    Backlog small = new Backlog(1_000_000, 1, Shape.BARE);
    Map<String, Callable<Drain>> runs = new HashMap<>();
    runs.put("service", () -> serve(bare, "run"));
    runs.put("service-json", () -> serve(json, "run -X multitap.format=json"));
    runs.put("one-in-ten-bad", () -> serve(new Backlog(RECORDS, 1, Shape.EVERY_TENTH_BAD), "run"));
    runs.put("100-lines", () -> serve(new Backlog(150_000, 100, Shape.BARE), "run"));
    runs.put("a-tenth", () -> serve(new Backlog(RECORDS / 10, 1, Shape.BARE), "run"));
    runs.put(
        "replay",
        () ->
            drain(
                bare,
                bare::decoded,
                (in, out) -> stand.multitap(in, "unused", "replay --to-topic " + out)));
    runs.put("kcat-awk", () -> drain(small, small::decoded, this::pipe));
    runs.put("textbook-json", () -> baseline("textbook-json", json, json::decoded));
    List.of("textbook", "client-loop")
        .forEach(name -> runs.put(name, () -> baseline(name, bare, bare::decoded)));
    List.of("no-op", "bare-copy", "header-copy")
        .forEach(name -> runs.put(name, () -> baseline(name, bare, bare::copied)));
    runs.put(
        "earlier-service",
        () ->
            drain(
                bare,
                bare::decoded,
                (in, out) -> stand.multitap(System.getProperty("earlier"), in, out, "run")));

    Map<String, Callable<Double>> figures = new HashMap<>();
    runs.forEach(
        (name, run) -> {
          figures.put(name + "/s", () -> once(name, run).warmPerSecond);
          figures.put(name + "-cold/s", () -> once(name, run).coldPerSecond);
          figures.put(name + "-cpu-s", () -> once(name, run).cpuSecondsPerMillion);
        });
    return figures;
  }

  private Drain once(String name, Callable<Drain> run) throws Exception {
    if (!drains.containsKey(name)) {
      drains.put(name, run.call());
    }
    return drains.get(name);
  }

  private Drain serve(Backlog backlog, String command) throws Exception {
    return drain(backlog, backlog::decoded, (in, out) -> stand.multitap(in, out, command));
  }

  private Drain baseline(String name, Backlog backlog, IntFunction<String> expected)
      throws Exception {
    return drain(backlog, expected, (in, out) -> stand.baseline(name, in, out));
  }

  private Child pipe(String input, String output) {
    // With its default queue, kcat pauses for a second whenever the queue is full.
    String script =
        "kcat -C -b $0 -t $1 -e -q -X queued.min.messages=10000000 -X"
            + " queued.max.messages.kbytes=2097151 | mawk \"$3\" | kcat -P -b $0 -t $2";
    return new Child(
        Map.of(), List.of("sh", "-c", script, stand.address, input, output, Workload.awk()));
  }

  private Drain drain(
      Backlog backlog, IntFunction<String> expected, BiFunction<String, String, Child> start)
      throws Exception {
    String input = fill(backlog);
    String output = stand.newTopic();
    Drain drain;
    try (var consumer = stand.consumer(output, output + "-dlq");
        Child contender = start.apply(input, output)) {
      Sample first = awaitOffsets(consumer, 1, contender);
      Sample warm = awaitOffsets(consumer, backlog.records * 4L / 10, contender);
      Sample late = awaitOffsets(consumer, backlog.records * 9L / 10, contender);
      Sample last = awaitOffsets(consumer, backlog.records, contender);
      double warmMessages = (late.records - warm.records) * (double) backlog.lines;
      drain =
          new Drain(
              warmMessages * 1e9 / (late.nanos - warm.nanos),
              backlog.records * 1e9 * backlog.lines / (last.nanos - first.nanos),
              late.cpu.minus(warm.cpu).toMillis() * 1e3 / warmMessages);
      verify(consumer, backlog, expected);
    }
    stand.delete(output);
    return drain;
  }

  /**
   * Goes by committed offsets, since a reader would take a core. Markers add a few in a million.
   */
  private static Sample awaitOffsets(
      KafkaConsumer<byte[], byte[]> consumer, long count, Child contender)
      throws InterruptedException {
    Instant deadline = Instant.now().plus(Duration.ofMinutes(10));
    long records;
    while ((records =
            consumer.endOffsets(consumer.assignment()).values().stream()
                .mapToLong(Long::longValue)
                .sum())
        < count) {
      if (Instant.now().isAfter(deadline)) {
        throw new IllegalStateException("Stuck: " + contender.output());
      }
      Thread.sleep(count == 1 ? 10 : 40);
    }
    return new Sample(records, System.nanoTime(), contender.cpuTime());
  }

  /** Every value must be there and be right. A sum of hashes checks that in any order. */
  private static void verify(
      KafkaConsumer<byte[], byte[]> consumer, Backlog backlog, IntFunction<String> expected) {
    long difference = 0;
    int seen = 0;
    Instant deadline = Instant.now().plus(Duration.ofMinutes(2));
    while (seen < backlog.records && Instant.now().isBefore(deadline)) {
      for (ConsumerRecord<byte[], byte[]> record : consumer.poll(Duration.ofSeconds(1))) {
        difference +=
            new String(record.value(), ISO_8859_1).hashCode()
                - (long) expected.apply(seen++).hashCode();
      }
    }
    Stand.check(seen == backlog.records && difference == 0, "the output is whole and right");
  }

  private String fill(Backlog backlog) throws Exception {
    if (!topics.containsKey(backlog)) {
      String topic = stand.newTopic();
      try (var producer = stand.producer(50)) {
        for (int i = 0; i < backlog.records; i++) {
          producer.send(
              new ProducerRecord<>(
                  topic,
                  null,
                  ("user-" + i % 10_000).getBytes(UTF_8),
                  backlog.keys(i).getBytes(UTF_8),
                  backlog.shape == Shape.JSON ? null : ZJW));
        }
      }
      new ProcessBuilder("sync").start().waitFor();
      topics.put(backlog, topic);
    }
    return topics.get(backlog);
  }
}
