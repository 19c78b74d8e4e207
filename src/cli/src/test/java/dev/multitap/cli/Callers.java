package dev.multitap.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.multitap.testing.Records;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.kafka.clients.producer.KafkaProducer;

/**
 * Callers who each dial one of a load's numbers, a press a second, so that some hundreds are always
 * in the middle of a message. Half of them hang up, and the others fall silent. Some more look a
 * code up in a list, and send it.
 */
final class Callers implements AutoCloseable {
  static final String DIALECT = "[dialects.codes]\nextends = 'lookup'\nlist = 'codes.txt'\n";

  private static final int DIGITS = 12;
  private static final int NEW_EACH_SECOND = 20;

  private static final int CODES = 1000;

  private record Call(String sender, String dialect, Deque<String> keys) {}

  private final Rig rig;
  private final Load load;
  private final String topic;
  private final KafkaProducer<byte[], byte[]> producer;
  private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
  private final List<Call> calls = new ArrayList<>();
  private volatile int begun;
  private int lookups;
  private volatile boolean stopping;

  Callers(Rig rig, Load load, Path directory) throws IOException {
    Files.write(
        directory.resolve("codes.txt"),
        IntStream.range(0, CODES).mapToObj(Callers::codeOf).toList());
    this.rig = rig;
    this.load = load;
    this.topic = rig.name + "-presses";
    rig.createTopic(topic, Map.of());
    rig.createTopic(topic + "-previews", Map.of());
    rig.settings.put("multitap.presses.preview.topic", topic + "-previews");
    // A producer that has lost its broker holds presses back, which no service can tell from
    // silence.
    rig.settings.putAll(
        Map.of(
            "multitap.presses.topic",
            topic,
            "multitap.presses.end",
            "key=bye",
            "multitap.presses.idle",
            "45s"));
    producer = rig.producer(Map.of("delivery.timeout.ms", 600_000, "max.block.ms", 600_000));
    timer.scheduleAtFixedRate(this::pressOnce, 0, 1, TimeUnit.SECONDS);
  }

  private synchronized void pressOnce() {
    for (int i = 0; i < NEW_EACH_SECOND && !stopping; i++) {
      String number = StringUtils.leftPad(load.reserve(1).get(0).replace(" ", ""), DIGITS, '0');
      Deque<String> keys = new ArrayDeque<>(List.of(number.split("")));
      if (begun++ % 2 == 0) {
        keys.add("bye");
      }
      calls.add(new Call("caller" + number, "digits", keys));
    }
    if (!stopping) {
      calls.add(
          new Call(
              "lookup" + lookups,
              "codes",
              new ArrayDeque<>(List.of((codeOf(lookups++) + "#").split("")))));
    }
    calls.forEach(
        call ->
            producer.send(
                Records.record(topic, call.sender, call.keys.remove(), "dialect=" + call.dialect)));
    calls.removeIf(call -> call.keys.isEmpty());
  }

  /** Lets the calls that are under way finish, and returns how many there have been. */
  int finish() {
    stopping = true;
    Rig.eventually().until(this::isIdle);
    producer.flush();
    return begun;
  }

  /** Each lookup has its one answer, and no press has two previews or a wrong one. */
  String audit() {
    Rig.eventually().until(() -> answers().size() >= lookups);
    assertThat(answers())
        .containsExactlyInAnyOrderElementsOf(
            IntStream.range(0, lookups)
                .mapToObj(call -> "lookup" + call + " " + codeOf(call))
                .toList());
    var previews = rig.committed(topic + "-previews");
    assertThat(
            previews.stream()
                .map(
                    preview ->
                        Records.text(preview.headers().lastHeader("multitap.source").value())))
        .isNotEmpty()
        .doesNotHaveDuplicates();
    for (var preview : previews) {
      String sender = Records.text(preview.key());
      String text = Records.text(preview.value());
      if (sender.startsWith("caller")) {
        assertThat(sender).startsWith("caller" + text);
      } else {
        assertThat(text)
            .startsWith(
                codeOf(Integer.parseInt(sender.substring("lookup".length()))).substring(0, 1));
      }
    }
    return lookups + " lookups and " + previews.size() + " previews";
  }

  private List<String> answers() {
    List<String> answers = new ArrayList<>();
    rig.forEachCommitted(
        rig.output,
        record -> {
          if (record.key() != null && Records.text(record.key()).startsWith("lookup")) {
            answers.add(Records.text(record.key()) + " " + Records.text(record.value()));
          }
        });
    return answers;
  }

  private static String codeOf(int call) {
    return Integer.toString(200_000 + call % CODES * 787);
  }

  private synchronized boolean isIdle() {
    return calls.isEmpty();
  }

  @Override
  public void close() {
    timer.shutdownNow();
    producer.close(Duration.ZERO);
  }
}
