package dev.multitap.cluster;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.ToIntBiFunction;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** A consumer whose polls fit a small heap, however well their records were compressed. */
public class BoundedConsumer extends KafkaConsumer<byte[], byte[]> {
  /** More than one poll can hold, so that the search passes the record that failed. */
  private static final int RECORDS_TO_SEARCH = 10_000;

  private static final Duration SEARCH_POLL = Duration.ofSeconds(2);

  private final Map<String, Object> config;
  private final PollBudget budget;

  /** The function says how many bytes of a value a language model will have to read. */
  protected BoundedConsumer(
      Map<String, Object> config, ToIntBiFunction<Headers, byte[]> inferredBytes) {
    this(config, new PollBudget(inferredBytes));
  }

  private BoundedConsumer(Map<String, Object> config, PollBudget budget) {
    super(config, budget.deserializer(false), budget.deserializer(true));
    this.config = config;
    this.budget = budget;
  }

  @Override
  public ConsumerRecords<byte[], byte[]> poll(Duration timeout) {
    budget.renew();
    try {
      return super.poll(timeout);
    } catch (OutOfMemoryError e) {
      assignment().forEach(this::throwIfTooLarge);
      throw e;
    }
  }

  /** Kafka does not say which record it was unpacking, so this reads on, one record at a time. */
  private void throwIfTooLarge(TopicPartition partition) {
    Map<String, Object> alone = new HashMap<>(config);
    alone
        .keySet()
        .removeIf(
            key ->
                key.startsWith("group.")
                    || key.equals(ConsumerConfig.PARTITION_ASSIGNMENT_STRATEGY_CONFIG));
    alone.put(ConsumerConfig.CLIENT_ID_CONFIG, "multitap-search-" + UUID.randomUUID());
    alone.put(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 1);
    long offset = position(partition);
    try (var search =
        new KafkaConsumer<>(alone, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
      search.assign(List.of(partition));
      search.seek(partition, offset);
      long end =
          Math.min(
              offset + RECORDS_TO_SEARCH,
              search.endOffsets(List.of(partition)).getOrDefault(partition, 0L));
      for (long before = -1; before < offset && offset < end; offset = search.position(partition)) {
        before = offset;
        search.poll(SEARCH_POLL);
      }
    } catch (OutOfMemoryError e) {
      throw new ClusterException(
          "The record at "
              + partition.topic()
              + "/"
              + partition.partition()
              + "/"
              + offset
              + " unpacks to more than the heap holds. To get past it, run once with a heap of four"
              + " times its size, as in JAVA_OPTS=-Xmx2g.",
          e);
    }
  }
}
