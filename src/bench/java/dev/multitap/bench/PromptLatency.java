package dev.multitap.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.multitap.testing.Child;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;

/**
 * Callers who spell five letters of a name and press {@code #}, timed as {@link Latency} times a
 * record: from each press to its preview, and from the last to the answer.
 */
final class PromptLatency {
  private static final int CALLERS = 1000;
  private static final int PRESSES_EACH = 6;
  private static final int PRESSES = Latency.WARM_UP + Latency.MEASURED;
  private static final List<String> NAMES =
      new Random(1)
          .longs(2000)
          .mapToObj(
              seed ->
                  new Random(seed)
                      .ints(8, 2, 10)
                      .mapToObj(Integer::toString)
                      .collect(Collectors.joining()))
          .toList();

  /** The p99 of the previews, and that of the answers. */
  private record Run(double previewMillis, double answerMillis) {}

  private final Stand stand;
  private final Map<String, Run> runs = new HashMap<>();

  PromptLatency(Stand stand) {
    this.stand = stand;
  }

  /** Both figures come from one run, which is forgotten when the next round starts. */
  void startRound() {
    runs.clear();
  }

  Map<String, Callable<Double>> contenders() {
    return Map.of(
        "preview-p99-ms", () -> once().previewMillis, "answer-p99-ms", () -> once().answerMillis);
  }

  private Run once() throws Exception {
    if (!runs.containsKey(stand.launcher)) {
      runs.put(stand.launcher, run());
    }
    return runs.get(stand.launcher);
  }

  private Run run() throws Exception {
    String presses = stand.newTopic();
    String previews = stand.newTopic();
    String output = stand.newTopic();
    Files.write(stand.directory.resolve("names.txt"), NAMES);
    Path dialects =
        Files.writeString(
            stand.directory.resolve("names.toml"),
            "[dialects.names]\nextends = 'lookup'\nlist = 'names.txt'\n");
    String command =
        "run --config config/low-latency.properties --dialects %s -X multitap.default.dialect=names -X multitap.presses.topic=%s -X multitap.presses.preview.topic=%s"
            .formatted(dialects, presses, previews);
    Map<String, Integer> pressAt = new ConcurrentHashMap<>();
    Map<String, Long> previewedAt = new HashMap<>();
    double[] answers = new double[PRESSES / PRESSES_EACH];
    long zero = System.nanoTime();
    try (Child service = stand.multitap(stand.newTopic(), output, command);
        var producer = stand.producer(2);
        var consumer = stand.consumer(previews, output)) {
      CompletableFuture<Void> sending =
          CompletableFuture.runAsync(() -> send(producer, presses, zero, pressAt));
      for (int answered = 0; answered < answers.length; ) {
        Stand.check(service.isAlive(), "the service is running");
        for (ConsumerRecord<byte[], byte[]> record : consumer.poll(Duration.ofSeconds(1))) {
          int call = Integer.parseInt(new String(record.key(), UTF_8));
          if (record.topic().equals(previews)) {
            previewedAt.put(
                new String(record.headers().lastHeader("multitap.source").value(), UTF_8),
                System.nanoTime());
          } else {
            Stand.check(
                new String(record.value(), UTF_8).contains(nameOf(call)), "the name is found");
            int send =
                (call / CALLERS * PRESSES_EACH + PRESSES_EACH - 1) * CALLERS + call % CALLERS;
            answers[call] = millisLate(send, zero, System.nanoTime());
            answered++;
          }
        }
      }
      sending.join();
    }
    double answerMillis =
        p99(
            Arrays.copyOfRange(
                answers,
                Latency.WARM_UP / PRESSES_EACH / CALLERS * CALLERS + CALLERS,
                answers.length));
    double previewMillis =
        p99(
            pressAt.entrySet().stream()
                .filter(press -> press.getValue() >= Latency.WARM_UP && !isSend(press.getValue()))
                .mapToDouble(
                    press ->
                        previewedAt.containsKey(press.getKey())
                            ? millisLate(press.getValue(), zero, previewedAt.get(press.getKey()))
                            : Double.POSITIVE_INFINITY)
                .toArray());
    return new Run(previewMillis, answerMillis);
  }

  private static void send(
      KafkaProducer<byte[], byte[]> producer,
      String topic,
      long zero,
      Map<String, Integer> pressAt) {
    for (int i = 0; i < PRESSES; i++) {
      while (System.nanoTime() < zero + i * Latency.NANOS_APART) {
        LockSupport.parkNanos(1_000_000);
      }
      int index = i;
      int call = i / (CALLERS * PRESSES_EACH) * CALLERS + i % CALLERS;
      char key = isSend(i) ? '#' : nameOf(call).charAt(i / CALLERS % PRESSES_EACH);
      producer.send(
          new ProducerRecord<>(
              topic, Integer.toString(call).getBytes(UTF_8), new byte[] {(byte) key}),
          (place, error) ->
              pressAt.put(topic + "/" + place.partition() + "/" + place.offset(), index));
    }
  }

  private static boolean isSend(int press) {
    return press / CALLERS % PRESSES_EACH == PRESSES_EACH - 1;
  }

  private static String nameOf(int call) {
    return NAMES.get(call % NAMES.size());
  }

  private static double millisLate(int press, long zero, long nanos) {
    return (nanos - zero - press * Latency.NANOS_APART) / 1e6;
  }

  private static double p99(double[] millis) {
    return Arrays.stream(millis).sorted().toArray()[millis.length * 99 / 100];
  }
}
