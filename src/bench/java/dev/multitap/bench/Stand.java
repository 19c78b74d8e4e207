package dev.multitap.bench;

import dev.multitap.testing.Child;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** The broker, the scratch directory and the processes that the measurements share. */
final class Stand implements AutoCloseable {
  static final int PARTITIONS = 4;
  static final String OWN_LAUNCHER = "bin/multitap";

  /** Every JVM under test gets the same heap, and the collector that the launcher picks. */
  private static final String HEAP = "-Xmx256m";

  final Path directory = Files.createTempDirectory(Path.of("target"), "bench");
  final String address = "127.0.0.1:" + Child.freePort();

  /** The release under test: this checkout, or another one that it is compared with. */
  String launcher = OWN_LAUNCHER;

  private Child broker;
  private Admin admin;
  private int names;

  Stand() throws IOException {}

  /** Starts the broker on first use. */
  Admin admin() {
    if (admin == null) {
      broker =
          new Child(
              Map.of("JAVA_OPTS", "-Xms1g -Xmx1g"),
              List.of(
                  OWN_LAUNCHER,
                  "broker",
                  "--port",
                  address.split(":")[1],
                  "--data-dir",
                  directory.toString()));
      admin = Admin.create(Map.of("bootstrap.servers", address));
    }
    return admin;
  }

  /** Creates a topic with a new name, and its twin for dead letters. */
  String newTopic() throws Exception {
    String name = "topic-" + names++;
    admin()
        .createTopics(
            Stream.of(name, name + "-dlq")
                .map(
                    topic ->
                        new NewTopic(topic, PARTITIONS, (short) 1)
                            .configs(Map.of("file.delete.delay.ms", "0")))
                .toList())
        .all()
        .get();
    // Writing before every leader is ready can lose a producer's first batch.
    try (var consumer = consumer(name, name + "-dlq")) {
      consumer.endOffsets(consumer.assignment());
    }
    return name;
  }

  void delete(String topic) throws Exception {
    admin().deleteTopics(List.of(topic, topic + "-dlq")).all().get();
  }

  Child multitap(String input, String output, String command) {
    String topics =
        " -X multitap.input.topic=%s -X multitap.output.topic=%s -X multitap.dlq.topic=%2$s-dlq -X application.id=%2$s"
            .formatted(input, output);
    return new Child(
        Map.of("JAVA_OPTS", HEAP),
        List.of((launcher + " " + command + topics + " --bootstrap-server " + address).split(" ")));
  }

  /** The textbook keeps the compiler's defaults. The others get the launcher's options. */
  Child baseline(String name, String input, String output) {
    List<String> command =
        new ArrayList<>(
            List.of("java", HEAP, "-XX:+UseParallelGC", "-Djava.io.tmpdir=" + directory));
    if (!name.startsWith("textbook")) {
      command.addAll(List.of("-XX:FreqInlineSize=100", "-XX:InlineSmallCode=1000"));
    }
    command.addAll(
        List.of(
            "-cp",
            System.getProperty("java.class.path"),
            Baselines.class.getName(),
            name,
            address,
            input,
            output));
    return new Child(Map.of(), command);
  }

  KafkaProducer<byte[], byte[]> producer(int lingerMillis) {
    return new KafkaProducer<>(
        Map.of("bootstrap.servers", address, "batch.size", 1 << 17, "linger.ms", lingerMillis),
        new ByteArraySerializer(),
        new ByteArraySerializer());
  }

  KafkaConsumer<byte[], byte[]> consumer(String... topics) {
    var consumer =
        new KafkaConsumer<>(
            Map.of(
                "bootstrap.servers",
                address,
                "isolation.level",
                "read_committed",
                "auto.offset.reset",
                "earliest",
                "max.poll.records",
                10_000,
                "receive.buffer.bytes",
                1 << 20),
            new ByteArrayDeserializer(),
            new ByteArrayDeserializer());
    consumer.assign(
        Stream.of(topics)
            .flatMap(
                topic ->
                    IntStream.range(0, PARTITIONS)
                        .mapToObj(part -> new TopicPartition(topic, part)))
            .toList());
    return consumer;
  }

  static void check(boolean holds, String claim) {
    if (!holds) {
      throw new IllegalStateException("Not so: " + claim);
    }
  }

  @Override
  public void close() throws IOException {
    if (admin != null) {
      admin.close();
      broker.close();
    }
    PathUtils.deleteDirectory(directory);
  }
}
