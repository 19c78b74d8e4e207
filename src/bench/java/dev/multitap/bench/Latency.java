package dev.multitap.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.multitap.testing.Child;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiFunction;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;

/** The time from when a record is due to be sent to when a read_committed consumer has its text. */
final class Latency {
  private static final int PER_SECOND = 5000;
  static final int WARM_UP = 20 * PER_SECOND;
  static final int MEASURED = 10 * PER_SECOND;
  static final long NANOS_APART = 1_000_000_000L / PER_SECOND;

  private final Stand stand;

  Latency(Stand stand) {
    this.stand = stand;
  }

  Map<String, Callable<Double>> contenders() {
    return Map.of(
        "textbook-p99-ms", () -> p99((in, out) -> stand.baseline("textbook", in, out)),
        "service-p99-ms", () -> p99((in, out) -> stand.multitap(in, out, "run")),
        "low-latency-p99-ms",
            () ->
                p99(
                    (in, out) ->
                        stand.multitap(in, out, "run --config config/low-latency.properties")));
  }

  private double p99(BiFunction<String, String, Child> start) throws Exception {
    String input = stand.newTopic();
    String output = stand.newTopic();
    double[] millis = new double[WARM_UP + MEASURED];
    try (Child contender = start.apply(input, output);
        var producer = stand.producer(2);
        var consumer = stand.consumer(output)) {
      long zero = System.nanoTime();
      CompletableFuture<Void> sending =
          CompletableFuture.runAsync(() -> send(producer, input, zero));
      for (int seen = 0; seen < millis.length; ) {
        Stand.check(contender.isAlive(), "the contender is running");
        for (ConsumerRecord<byte[], byte[]> record : consumer.poll(Duration.ofSeconds(1))) {
          int index = Integer.parseInt(new String(record.key(), UTF_8));
          millis[index] = (System.nanoTime() - zero - index * NANOS_APART) / 1e6;
          Stand.check(
              new String(record.value(), UTF_8)
                  .equals(Workload.TEXTS.get(index % Workload.VARIETY)),
              "the text is right");
          seen++;
        }
      }
      sending.join();
    }
    return Arrays.stream(millis).skip(WARM_UP).sorted().toArray()[MEASURED * 99 / 100];
  }

  private static void send(KafkaProducer<byte[], byte[]> producer, String topic, long zero) {
    for (int i = 0; i < WARM_UP + MEASURED; i++) {
      while (System.nanoTime() < zero + i * NANOS_APART) {
        LockSupport.parkNanos(1_000_000);
      }
      var record =
          new ProducerRecord<>(
              topic,
              Integer.toString(i).getBytes(UTF_8),
              Workload.KEYS.get(i % Workload.VARIETY).getBytes(UTF_8));
      record.headers().add("dialect", "zjw".getBytes(UTF_8));
      producer.send(record);
    }
  }
}
