package dev.multitap.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.multitap.testing.Records;
import java.time.Duration;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.TopicPartition;

/** Numbered records sent at a steady rate, and the audit of what came out for them. */
final class Load implements AutoCloseable {
  private static final int KEYS = 101;
  private static final int PER_TICK = 50;
  private static final int MOST = 3_000_000;

  /** What a read_committed consumer saw, against what was sent. */
  record Audit(int sent, int lost, int doubled, int outOfOrder) {}

  private final Rig rig;
  private final KafkaProducer<byte[], byte[]> producer;
  private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
  private final AtomicInteger sent = new AtomicInteger();
  private final List<KafkaConsumer<byte[], byte[]>> consumers;
  private final BitSet seen = new BitSet();
  private final Map<String, Integer> lastByKey = new HashMap<>();
  private int doubled;
  private int outOfOrder;

  /** Reads back from these topics. Nothing is sent until it is asked for. */
  Load(Rig rig, String... topics) {
    this.rig = rig;
    Stream.of(rig.input, rig.output, rig.deadLetters)
        .forEach(topic -> rig.createTopic(topic, Map.of()));
    producer =
        rig.producer(
            Map.of(
                "delivery.timeout.ms",
                600_000,
                "max.block.ms",
                600_000,
                "buffer.memory",
                256L << 20));
    consumers = Stream.of(topics).map(rig::consumer).toList();
  }

  /** Sends 5,000 records a second, one in fifty of them bad. */
  void start() {
    timer.scheduleAtFixedRate(
        () -> send(PER_TICK, number -> number % 50 == 0 ? "dialect=morse" : "dialect=jiugongge"),
        0,
        10,
        TimeUnit.MILLISECONDS);
  }

  /** In jiugongge one press is a digit, so each record's text is its number. */
  void send(int count, IntFunction<String> header) {
    for (int i = 0; i < count && sent.get() < MOST; i++) {
      int number = sent.getAndIncrement();
      producer.send(
          Records.record(
              rig.input,
              "key" + number % KEYS,
              String.join(" ", Integer.toString(number).split("")),
              header.apply(number)));
    }
  }

  /** Waits until what has been sent so far has come out, and so the pipeline is at work. */
  void awaitFlow() {
    awaitSeen(sent.get() + 5000);
  }

  void awaitSeen(int count) {
    Rig.eventually()
        .pollInSameThread()
        .pollInterval(Duration.ofMillis(1))
        .until(() -> poll() >= count);
  }

  /** Stops sending, waits until the service has no lag, and reads to the end. */
  Audit audit(String drill) throws InterruptedException {
    timer.shutdown();
    assertThat(timer.awaitTermination(3, TimeUnit.MINUTES)).isTrue();
    producer.flush();
    Rig.eventually().until(() -> rig.run("status").out().contains("Lag: 0\n"));
    Rig.eventually().pollInSameThread().until(this::readToTheEnd);
    Audit audit = new Audit(sent.get(), sent.get() - seen.cardinality(), doubled, outOfOrder);
    System.out.println(drill + ": " + audit);
    return audit;
  }

  /** The end is the high watermark, so that no open transaction hides anything. */
  private boolean readToTheEnd() throws Exception {
    poll();
    for (var consumer : consumers) {
      for (TopicPartition partition : consumer.assignment()) {
        long end =
            rig.admin
                .listOffsets(Map.of(partition, OffsetSpec.latest()))
                .partitionResult(partition)
                .get()
                .offset();
        if (consumer.position(partition) < end) {
          return false;
        }
      }
    }
    return true;
  }

  private int poll() {
    for (var consumer : consumers) {
      for (int polls = 0; polls < 20; polls++) {
        consumer.poll(Duration.ofMillis(1)).forEach(this::count);
      }
    }
    return seen.cardinality();
  }

  private void count(ConsumerRecord<byte[], byte[]> record) {
    int number = Integer.parseInt(Records.text(record.value()).replace(" ", ""));
    doubled += seen.get(number) ? 1 : 0;
    seen.set(number);
    Integer last = lastByKey.put(record.topic() + "/" + Records.text(record.key()), number);
    outOfOrder += last != null && last > number ? 1 : 0;
  }

  @Override
  public void close() {
    timer.shutdownNow();
    producer.close(Duration.ZERO);
    consumers.forEach(KafkaConsumer::close);
  }
}
