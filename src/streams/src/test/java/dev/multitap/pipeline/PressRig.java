package dev.multitap.pipeline;

import dev.multitap.testing.Records;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.TopologyTestDriver;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.test.TestRecord;

/** The gatherer and the pipeline in Streams' test driver, with a wall clock that the test moves. */
final class PressRig implements AutoCloseable {
  static final long START = 1_777_636_800_000L;

  final Settings settings;
  final List<TestRecord<byte[], byte[]>> messages = new ArrayList<>();
  final List<TestRecord<byte[], byte[]>> deadLetters = new ArrayList<>();
  final List<String> texts = new ArrayList<>();
  final List<TestRecord<byte[], byte[]>> previews = new ArrayList<>();
  private TopologyTestDriver driver;

  PressRig(String... overrides) {
    Map<String, String> all =
        new HashMap<>(
            Map.of(
                "multitap.presses.topic",
                "presses",
                "multitap.default.dialect",
                "zjw",
                "multitap.partitions",
                "1"));
    Stream.of(overrides)
        .map(setting -> setting.split("=", 2))
        .forEach(pair -> all.put(pair[0], pair[1]));
    settings = Settings.of(all);
    start();
  }

  private void start() {
    Topology topology =
        MultitapTopology.addGathererTo(MultitapTopology.addTo(new Topology(), settings), settings);
    driver = new TopologyTestDriver(topology, settings.kafka(), Instant.ofEpochMilli(START));
  }

  KeyValueStore<String, byte[]> store() {
    return driver.getKeyValueStore("open-messages");
  }

  void send(String key, String value, long timestamp, String... headers) {
    ProducerRecord<byte[], byte[]> record = Records.record("presses", key, value, headers);
    driver
        .createInputTopic("presses", new ByteArraySerializer(), new ByteArraySerializer())
        .pipeInput(new TestRecord<>(record.key(), record.value(), record.headers(), timestamp));
    collect();
  }

  void waitSeconds(int seconds) {
    IntStream.range(0, seconds)
        .forEach(second -> driver.advanceWallClockTime(Duration.ofSeconds(1)));
    collect();
  }

  private void collect() {
    Optional.ofNullable(settings.config.presses().previewTopic())
        .map(this::read)
        .ifPresent(previews::addAll);
    messages.addAll(read(settings.inputTopic()));
    deadLetters.addAll(read(settings.deadLetterTopic()));
    read(settings.outputTopic())
        .forEach(text -> texts.add(Records.text(text.key()) + " " + Records.text(text.value())));
  }

  private List<TestRecord<byte[], byte[]>> read(String topic) {
    return driver
        .createOutputTopic(topic, new ByteArrayDeserializer(), new ByteArrayDeserializer())
        .readRecordsToList();
  }

  List<String> errors() {
    return deadLetters.stream()
        .map(letter -> HeaderNames.rejection(letter.headers()).orElseThrow())
        .map(error -> error.code() + ": " + error.message())
        .toList();
  }

  @Override
  public void close() {
    driver.close();
  }
}
