package dev.multitap.bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.multitap.bench.Backlog.Shape;
import dev.multitap.testing.Child;
import dev.multitap.testing.FaultyRegistry;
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

/** How fast each contender drains a backlog. */
final class Throughput {
  private static final int RECORDS = 4_000_000;

  /** One run. The warm figures are for the stretch from 40% to 90% of the backlog. */
  private record Drain(double warmPerSecond, double coldPerSecond, double cpuSecondsPerMillion) {}

  private record Sample(long records, long nanos, Duration cpu) {}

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
    Backlog avro = new Backlog(RECORDS, 1, Shape.AVRO);
    Backlog protobuf = new Backlog(RECORDS, 1, Shape.PROTOBUF);
    Backlog presses = Backlog.PRESSES;
    Backlog small = new Backlog(1_000_000, 1, Shape.BARE);
    Map<String, Callable<Drain>> runs = new HashMap<>();
    runs.put("service", () -> serve(bare, "run"));
    runs.put("service-json", () -> serve(json, "run -X multitap.format=json"));
    runs.put("service-avro", () -> serveWithSchema(avro, "AVRO", AvroEvents.INPUT.toString()));
    runs.put(
        "service-protobuf", () -> serveWithSchema(protobuf, "PROTOBUF", ProtobufEvents.SCHEMA));
    runs.put("textbook-protobuf", () -> baseline("textbook-protobuf", protobuf, protobuf::decoded));
    runs.put("textbook-avro", () -> baseline("textbook-avro", avro, avro::decoded));
    runs.put(
        "service-presses",
        () ->
            drain(
                presses,
                presses::decoded,
                (in, out) ->
                    stand.multitap(out + "-keys", out, "run -X multitap.presses.topic=" + in)));
    runs.put("30000-presses", () -> gatherStuckKeys(new Backlog(60, 30_000, Shape.STUCK)));
    runs.put("3000-presses", () -> gatherStuckKeys(new Backlog(600, 3000, Shape.STUCK)));
    runs.put("textbook-presses", () -> baseline("textbook-presses", presses, presses::decoded));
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

    Map<String, Callable<Double>> figures = new HashMap<>();
    runs.forEach(
        (name, run) -> {
          figures.put(name + "/s", () -> once(name + stand.launcher, run).warmPerSecond);
          figures.put(name + "-cold/s", () -> once(name + stand.launcher, run).coldPerSecond);
          figures.put(name + "-cpu-s", () -> once(name + stand.launcher, run).cpuSecondsPerMillion);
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

  private Drain gatherStuckKeys(Backlog backlog) throws Exception {
    String command =
        "run -X multitap.default.dialect=digits -X multitap.presses.end=key=x -X"
            + " multitap.presses.topic=";
    return drain(
        backlog, backlog::decoded, (in, out) -> stand.multitap(out + "-keys", out, command + in));
  }

  /** The stand-in for the registry is asked only at the start. */
  private Drain serveWithSchema(Backlog backlog, String type, String schema) throws Exception {
    try (FaultyRegistry registry = new FaultyRegistry()) {
      registry.answers.put(
          "GET /schemas/ids/1",
          new ObjectMapper().writeValueAsString(Map.of("schemaType", type, "schema", schema)));
      registry.registeredId = AvroEvents.OUTPUT_ID;
      String command = "run -X multitap.format=registry -X schema.registry.url=" + registry.url();
      return drain(backlog, backlog::decoded, (in, out) -> stand.multitap(in, out, command));
    }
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
      Sample warm = awaitOffsets(consumer, backlog.records() * 4L / 10, contender);
      Sample late = awaitOffsets(consumer, backlog.records() * 9L / 10, contender);
      Sample last = awaitOffsets(consumer, backlog.records(), contender);
      double warmMessages = (late.records - warm.records) * (double) backlog.weight();
      drain =
          new Drain(
              warmMessages * 1e9 / (late.nanos - warm.nanos),
              backlog.records() * 1e9 * backlog.weight() / (last.nanos - first.nanos),
              late.cpu.minus(warm.cpu).toMillis() * 1e3 / warmMessages);
      verify(consumer, backlog, expected);
    }
    stand.delete(output);
    return drain;
  }

  /** Goes by committed offsets, since a reader would take a core. Markers add under 1%. */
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
    while (seen < backlog.records() && Instant.now().isBefore(deadline)) {
      for (ConsumerRecord<byte[], byte[]> record : consumer.poll(Duration.ofSeconds(1))) {
        difference +=
            new String(record.value(), ISO_8859_1).hashCode()
                - (long) expected.apply(seen++).hashCode();
      }
    }
    Stand.check(seen == backlog.records() && difference == 0, "the output is whole and right");
  }

  private String fill(Backlog backlog) throws Exception {
    if (!topics.containsKey(backlog)) {
      String topic = stand.newTopic();
      try (var producer = stand.producer(50)) {
        backlog.inputs(topic).forEach(producer::send);
      }
      new ProcessBuilder("sync").start().waitFor();
      topics.put(backlog, topic);
    }
    return topics.get(backlog);
  }
}
