package dev.multitap.cluster;

import dev.multitap.pipeline.Config;
import java.util.Properties;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.streams.StreamsConfig;

/** The settings of each kind of Kafka client, all drawn from one {@link Config}. */
public final class ClientSettings {
  /** A command gives up on a lost broker sooner than Kafka's two minutes. */
  private static final String COMMAND_TIMEOUT_MILLIS = "30000";

  private ClientSettings() {}

  /** For a consumer that joins no group and is told where to start. */
  static Properties consumer(Config config) {
    Properties consumer = config.kafka().client("consumer");
    consumer.remove(ConsumerConfig.GROUP_ID_CONFIG);
    consumer.remove(ConsumerConfig.GROUP_PROTOCOL_CONFIG);
    // Not left to the settings: a redrive that saw aborted records would lose or double some.
    consumer.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
    consumer.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, "false");
    consumer.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, "false");
    consumer.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "none");
    return consumer;
  }

  static Properties producer(Config config, int maxBatchBytes) {
    Properties producer = config.kafka().client("producer");
    producer.put(ProducerConfig.BATCH_SIZE_CONFIG, batchSize(config, maxBatchBytes));
    producer.putIfAbsent(ProducerConfig.MAX_BLOCK_MS_CONFIG, COMMAND_TIMEOUT_MILLIS);
    if (!producer.containsKey(ProducerConfig.REQUEST_TIMEOUT_MS_CONFIG)) {
      producer.put(ProducerConfig.REQUEST_TIMEOUT_MS_CONFIG, "15000");
      producer.putIfAbsent(ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG, COMMAND_TIMEOUT_MILLIS);
    }
    return producer;
  }

  public static Properties streams(Config config, int maxBatchBytes) {
    Properties streams = config.kafka().streams();
    // Each task reads one partition, so it has no other to wait for, and need not check each time.
    streams.putIfAbsent(StreamsConfig.MAX_TASK_IDLE_MS_CONFIG, "-1");
    // The cache takes over twice its size of the heap, which open messages need more.
    streams.putIfAbsent(StreamsConfig.STATESTORE_CACHE_MAX_BYTES_CONFIG, 2 << 20);
    // Streams compares the commit interval with this timeout only under its prefix.
    streams.put(
        StreamsConfig.producerPrefix(ProducerConfig.TRANSACTION_TIMEOUT_CONFIG),
        config.kafka().producerNumber(ProducerConfig.TRANSACTION_TIMEOUT_CONFIG));

    streams.put(
        StreamsConfig.producerPrefix(ProducerConfig.BATCH_SIZE_CONFIG),
        batchSize(config, maxBatchBytes));
    return streams;
  }

  /** A topic's size limit holds for a whole batch, not only for one record. */
  private static int batchSize(Config config, int maxBatchBytes) {
    return Math.min(
        config.kafka().producerNumber(ProducerConfig.BATCH_SIZE_CONFIG), maxBatchBytes / 2);
  }
}
