package dev.multitap.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.multitap.pipeline.HeaderNames;
import dev.multitap.pipeline.Settings;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.processor.api.RecordMetadata;

/** What Multitap is measured against. Each runs in a process of its own until it is killed. */
public final class Baselines {
  static final Map<String, String> LETTERS = new HashMap<>(Map.of("0", " "));

  /** About the length of a decoded message, so that a copy writes no more than a decoder does. */
  static final int TEXT_BYTES = 35;

  static {
    String[] rows = "ABC DEF GHI JKL MNO PQRS TUV WXYZ".split(" ");
    for (int row = 0; row < rows.length; row++) {
      for (int presses = 1; presses <= rows[row].length(); presses++) {
        LETTERS.put(
            String.valueOf(row + 2).repeat(presses), rows[row].substring(presses - 1, presses));
      }
    }
  }

  private Baselines() {}

  /** Takes the baseline's name, the broker's address, and the input and output topics. */
  public static void main(String[] args) {
    Properties tuned =
        Settings.of(Map.of("bootstrap.servers", args[1], "application.id", args[3])).kafka();
    switch (args[0]) {
      case "client-loop" -> ClientLoop.start(tuned, args[2], args[3]);
      case "no-op" -> noOp(tuned, args[2], args[3]);
      case "bare-copy" -> copy(tuned, args[2], args[3], false);
      case "header-copy" -> copy(tuned, args[2], args[3], true);
      default -> Textbook.start(args[0], args[1], args[2], args[3]);
    }
  }

  static String splitAndMap(String keys) {
    StringBuilder text = new StringBuilder();
    for (String group : keys.split(" ")) {
      text.append(LETTERS.get(group));
    }
    return text.toString();
  }

  private static void noOp(Properties settings, String input, String output) {
    Topology topology =
        new Topology()
            .addSource("in", new ByteArrayDeserializer(), new ByteArrayDeserializer(), input)
            .addProcessor("mark", Mark::new, "in")
            .addSink("out", output, new ByteArraySerializer(), new ByteArraySerializer(), "mark");
    settings.put("max.task.idle.ms", "-1");
    new KafkaStreams(topology, settings).start();
  }

  private static final class Mark extends ContextualProcessor<byte[], byte[], byte[], byte[]> {
    @Override
    public void process(Record<byte[], byte[]> record) {
      RecordMetadata place = context().recordMetadata().orElseThrow();
      record
          .headers()
          .add(HeaderNames.SOURCE, source(place.topic(), place.partition(), place.offset()));
      context().forward(record.withValue(Arrays.copyOf(record.value(), TEXT_BYTES)));
    }
  }

  private static void copy(Properties settings, String input, String output, boolean withHeaders) {
    settings.put("auto.offset.reset", "earliest");
    var consumer =
        new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    var producer =
        new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
    consumer.assign(
        consumer.partitionsFor(input).stream()
            .map(part -> new TopicPartition(input, part.partition()))
            .toList());
    while (true) {
      for (ConsumerRecord<byte[], byte[]> record : consumer.poll(Duration.ofSeconds(1))) {
        if (withHeaders) {
          record
              .headers()
              .add(HeaderNames.SOURCE, source(input, record.partition(), record.offset()));
          record
              .headers()
              .add(HeaderNames.TIMESTAMP, Long.toString(record.timestamp()).getBytes(UTF_8));
        }
        producer.send(
            new ProducerRecord<>(
                output,
                null,
                record.key(),
                Arrays.copyOf(record.value(), TEXT_BYTES),
                withHeaders ? record.headers() : null));
      }
    }
  }

  static byte[] source(String topic, int partition, long offset) {
    return (topic + "/" + partition + "/" + offset).getBytes(UTF_8);
  }
}
