package dev.multitap.bench;

import dev.multitap.keypad.Dialect;
import dev.multitap.keypad.Dialects;
import dev.multitap.keypad.Text;
import dev.multitap.pipeline.HeaderNames;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/**
 * The limit for the service: the same work, exactly-once, on two threads, with no Kafka Streams.
 */
final class ClientLoop {
  private static final int THREADS = 2;

  private ClientLoop() {}

  static void start(Properties settings, String input, String output) {
    for (int thread = 0; thread < THREADS; thread++) {
      Properties own = (Properties) settings.clone();
      own.putAll(
          Map.of(
              "group.id",
              output,
              "enable.auto.commit",
              "false",
              "auto.offset.reset",
              "earliest",
              "transactional.id",
              output + thread));
      List<TopicPartition> partitions =
          IntStream.iterate(thread, next -> next < Stand.PARTITIONS, next -> next + THREADS)
              .mapToObj(number -> new TopicPartition(input, number))
              .toList();
      new Thread(() -> run(own, partitions, output)).start();
    }
  }

  private static void run(Properties settings, List<TopicPartition> partitions, String output) {
    Dialect zjw = Dialects.builtIn().get("zjw");
    long commitMillis = Long.parseLong(settings.getProperty("commit.interval.ms"));
    var consumer =
        new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    var producer =
        new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
    consumer.assign(partitions);
    producer.initTransactions();
    while (true) {
      producer.beginTransaction();
      Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
      for (long end = System.currentTimeMillis() + commitMillis;
          System.currentTimeMillis() < end; ) {
        var records = consumer.poll(Duration.ofMillis(commitMillis));
        for (var record : records) {
          record
              .headers()
              .add(
                  HeaderNames.SOURCE,
                  Baselines.source(record.topic(), record.partition(), record.offset()));
          producer.send(
              new ProducerRecord<>(
                  output,
                  null,
                  record.timestamp(),
                  record.key(),
                  ((Text) zjw.decode(record.value())).utf8(),
                  record.headers()));
        }
        offsets.putAll(records.nextOffsets());
      }
      producer.sendOffsetsToTransaction(offsets, consumer.groupMetadata());
      producer.commitTransaction();
    }
  }
}
