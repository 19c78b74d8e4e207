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

/** How fast each contender drains a backlog, from its first record out to its last. */
final class Throughput {
  private static final int RECORDS = 3_000_000;
  private static final List<Header> ZJW =
      List.of(new RecordHeader("dialect", "zjw".getBytes(UTF_8)));

  /** Records of some lines each; if {@code spoiled}, every tenth has a bad character midway. */
  private record Backlog(int records, int lines, boolean spoiled) {
    boolean isBad(int index) {
      return spoiled && index % 10 == 0;
    }

    String keys(int index) {
      String keys = join(Workload.KEYS, index);
      return isBad(index) ? keys.substring(0, 50) + "x" + keys.substring(51) : keys;
    }

    String decoded(int index) {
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

  Throughput(Stand stand) {
    this.stand = stand;
  }

  Map<String, Callable<Double>> contenders() {
    Backlog clean = new Backlog(RECORDS, 1, false);
    Backlog small = new Backlog(1_000_000, 1, false);
    Map<String, Callable<Double>> all = new HashMap<>();
    all.put("service/s", () -> RECORDS / serve(clean));
    all.put("one-in-ten-bad/s", () -> RECORDS / serve(new Backlog(RECORDS, 1, true)));
    all.put("100-lines/s", () -> 100 * 60_000 / serve(new Backlog(60_000, 100, false)));
    all.put("onefold-seconds", () -> serve(small));
    all.put("tenfold-seconds", () -> serve(new Backlog(10_000_000, 1, false)));
    all.put(
        "replay/s",
        () ->
            RECORDS
                / seconds(
                    clean,
                    clean::decoded,
                    (in, out) -> stand.multitap(in, "unused", "replay --to-topic " + out)));
    all.put(
        "textbook/s",
        () ->
            RECORDS
                / seconds(clean, clean::decoded, (in, out) -> stand.baseline("textbook", in, out)));
    all.put("kcat-awk/s", () -> small.records / seconds(small, small::decoded, this::pipe));
    for (String copy : List.of("no-op", "bare-copy", "header-copy")) {
      all.put(
          copy + "/s",
          () ->
              RECORDS / seconds(clean, clean::copied, (in, out) -> stand.baseline(copy, in, out)));
    }
    return all;
  }

  private double serve(Backlog backlog) throws Exception {
    return seconds(backlog, backlog::decoded, (in, out) -> stand.multitap(in, out, "run"));
  }

  private Child pipe(String input, String output) {
    // With its default queue, kcat pauses for a second whenever the queue is full.
    String script =
        "kcat -C -b $0 -t $1 -e -q -X queued.min.messages=10000000 -X"
            + " queued.max.messages.kbytes=2097151 | mawk \"$3\" | kcat -P -b $0 -t $2";
    return new Child(
        Map.of(), List.of("sh", "-c", script, stand.address, input, output, Workload.awk()));
  }

  private double seconds(
      Backlog backlog, IntFunction<String> expected, BiFunction<String, String, Child> start)
      throws Exception {
    String input = fill(backlog);
    String output = stand.newTopic();
    double seconds;
    try (var consumer = stand.consumer(output, output + "-dlq");
        Child contender = start.apply(input, output)) {
      long first = awaitOffsets(consumer, 1, contender);
      seconds = (awaitOffsets(consumer, backlog.records, contender) - first) / 1e9;
      verify(consumer, backlog, expected);
    }
    stand.delete(output);
    return seconds;
  }

  /**
   * Goes by committed offsets, since a reader would take a core. Markers add a few in a million.
   */
  private static long awaitOffsets(
      KafkaConsumer<byte[], byte[]> consumer, long count, Child contender)
      throws InterruptedException {
    Instant deadline = Instant.now().plus(Duration.ofMinutes(10));
    while (consumer.endOffsets(consumer.assignment()).values().stream()
            .mapToLong(Long::longValue)
            .sum()
        < count) {
      if (Instant.now().isAfter(deadline)) {
        throw new IllegalStateException("Stuck: " + contender.output());
      }
      Thread.sleep(count == 1 ? 10 : 40);
    }
    return System.nanoTime();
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
                  ZJW));
        }
      }
      new ProcessBuilder("sync").start().waitFor();
      topics.put(backlog, topic);
    }
    return topics.get(backlog);
  }
}
