package dev.multitap.pipeline;

import java.util.Properties;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.streams.StreamsConfig;

/** The settings of each kind of Kafka client, all drawn from one {@link Settings}. */
final class Clients {
  /** A command gives up on a lost broker sooner than Kafka's two minutes. */
  private static final String COMMAND_TIMEOUT_MILLIS = "30000";

  private Clients() {}

  static Properties admin(Settings settings) {
    return settings.client("admin");
  }

  /** For a consumer that joins no group and is told where to start. */
  static Properties consumer(Settings settings) {
    Properties consumer = settings.client("consumer");
    consumer.remove(ConsumerConfig.GROUP_ID_CONFIG);
    consumer.remove(ConsumerConfig.GROUP_PROTOCOL_CONFIG);
    // Not left to the settings: a redrive that saw aborted records would lose or double some.
    consumer.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
    consumer.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, "false");
    consumer.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, "false");
    consumer.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "none");
    return consumer;
  }

  static Properties producer(Settings settings, int maxBatchBytes) {
    Properties producer = settings.client("producer");
    producer.put(ProducerConfig.BATCH_SIZE_CONFIG, batchSize(settings, maxBatchBytes));
    producer.putIfAbsent(ProducerConfig.MAX_BLOCK_MS_CONFIG, COMMAND_TIMEOUT_MILLIS);
    if (!producer.containsKey(ProducerConfig.REQUEST_TIMEOUT_MS_CONFIG)) {
      producer.put(ProducerConfig.REQUEST_TIMEOUT_MS_CONFIG, "15000");
      producer.putIfAbsent(ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG, COMMAND_TIMEOUT_MILLIS);
    }
    return producer;
  }

  static Properties streams(Settings settings, Limits limits) {
    Properties streams = settings.kafka();
    // Each task reads one partition, so it has no other to wait for, and need not check each time.
    streams.putIfAbsent(StreamsConfig.MAX_TASK_IDLE_MS_CONFIG, "-1");
    // Streams compares the commit interval with this timeout only under its prefix.
    streams.put(
        StreamsConfig.producerPrefix(ProducerConfig.TRANSACTION_TIMEOUT_CONFIG),
        producerNumber(settings, ProducerConfig.TRANSACTION_TIMEOUT_CONFIG));
    int maxBatchBytes = Math.min(limits.outputBytes(), limits.deadLetterBytes());
    streams.put(
        StreamsConfig.producerPrefix(ProducerConfig.BATCH_SIZE_CONFIG),
        batchSize(settings, maxBatchBytes));
    return streams;
  }

  /** The service's group, with {@code ${env:...}} filled in. */
  static String applicationId(Settings settings) {
    return String.valueOf(
        new AbstractConfig(new ConfigDef(), settings.kafka(), false)
            .originals()
            .get(StreamsConfig.APPLICATION_ID_CONFIG));
  }

  /** A number as the producer will see it, defaults and {@code ${env:...}} included. */
  static int producerNumber(Settings settings, String key) {
    Properties producer = settings.client("producer");
    producer.put(ProducerConfig.KEY_SERIALIZER_CLASS_CONFIG, ByteArraySerializer.class);
    producer.put(ProducerConfig.VALUE_SERIALIZER_CLASS_CONFIG, ByteArraySerializer.class);
    return new AbstractConfig(ProducerConfig.configDef(), producer, false).getInt(key);
  }

  /** A topic's size limit holds for a whole batch, not only for one record. */
  private static int batchSize(Settings settings, int maxBatchBytes) {
    return Math.min(producerNumber(settings, ProducerConfig.BATCH_SIZE_CONFIG), maxBatchBytes / 2);
  }
}
