package dev.multitap.cli;

import dev.multitap.testing.Records;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.StringUtils;
import org.apache.kafka.clients.producer.KafkaProducer;

/**
 * Callers who each dial one of a load's numbers, a press a second, so that some hundreds are always
 * in the middle of a message. Half of them hang up, and the others fall silent.
 */
final class Callers implements AutoCloseable {
  private static final int DIGITS = 12;
  private static final int NEW_EACH_SECOND = 20;

  private record Call(String sender, Deque<String> keys) {}

  private final Load load;
  private final String topic;
  private final KafkaProducer<byte[], byte[]> producer;
  private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
  private final List<Call> calls = new ArrayList<>();
  private volatile int begun;
  private volatile boolean stopping;

  Callers(Rig rig, Load load) {
    this.load = load;
    this.topic = rig.name + "-presses";
    rig.createTopic(topic, Map.of());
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
      calls.add(new Call("caller" + number, keys));
    }
    calls.forEach(
        call ->
            producer.send(
                Records.record(topic, call.sender, call.keys.remove(), "dialect=digits")));
    calls.removeIf(call -> call.keys.isEmpty());
  }

  /** Lets the calls that are under way finish, and returns how many there have been. */
  int finish() {
    stopping = true;
    Rig.eventually().until(this::isIdle);
    producer.flush();
    return begun;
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
