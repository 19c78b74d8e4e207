package dev.multitap.service;

import static org.assertj.core.api.Assertions.assertThat;

import dev.multitap.cluster.Cluster;
import dev.multitap.pipeline.Config;
import dev.multitap.testing.TestKafka;
import dev.multitap.topics.OffsetsTopic;
import java.util.Map;
import java.util.UUID;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.junit.jupiter.api.Test;

class RecordingProducerIT {
  /** A record that is still in the producer when the commit begins can hang it for ever. */
  @Test
  void theOffsetsAreOnTheBrokerBeforeTheCommitBegins() throws Exception {
    String name = "recording-" + UUID.randomUUID();
    Map<String, Object> broker = Map.of("bootstrap.servers", TestKafka.ADDRESS);
    Config settings =
        Config.of(
            Map.of(
                "bootstrap.servers",
                TestKafka.ADDRESS,
                "application.id",
                name,
                "multitap.input.topic",
                name));
    Map<String, Object> lingering =
        Map.of(
            "bootstrap.servers", TestKafka.ADDRESS, "transactional.id", name, "linger.ms", 50_000);

    try (Cluster cluster = Cluster.connect(settings);
        Admin admin = Admin.create(broker)) {
      cluster.topics().ensure(name);
      OffsetsTopic topic = new OffsetsTopic(cluster);
      TopicPartition recorded = new TopicPartition(topic.name(), 0);
      try (var producer = new RecordingProducer(lingering, topic);
          var consumer =
              new KafkaConsumer<>(
                  Map.<String, Object>of("bootstrap.servers", TestKafka.ADDRESS, "group.id", name),
                  new ByteArrayDeserializer(),
                  new ByteArrayDeserializer())) {
        producer.initTransactions();
        producer.beginTransaction();

        producer.sendOffsetsToTransaction(
            Map.of(new TopicPartition(name, 0), new OffsetAndMetadata(7)),
            consumer.groupMetadata());

        assertThat(
                admin
                    .listOffsets(Map.of(recorded, OffsetSpec.latest()))
                    .partitionResult(recorded)
                    .get()
                    .offset())
            .isEqualTo(1);
        producer.commitTransaction();
      }
    }
  }
}
