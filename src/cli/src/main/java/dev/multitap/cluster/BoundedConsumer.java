package dev.multitap.cluster;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.errors.RecordDeserializationException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** A consumer whose polls fit a small heap, however well their records were compressed. */
public class BoundedConsumer extends KafkaConsumer<byte[], byte[]> {
  /** More than one poll can hold, so that the search passes the record that failed. */
  private static final int RECORDS_TO_SEARCH = 10_000;

  private static final Duration SEARCH_POLL = Duration.ofSeconds(2);

  /**
   * A record with no key and no value passes no deserializer, so the budget cannot stop at it. A
   * poll is therefore made of steps, each of so few records that their headers fit.
   */
  private static final int RECORDS_EACH_STEP = 20;

  private final Map<String, Object> config;
  private final PollBudget budget;
  private final int maxRecords;

  /** What the steps of the current poll have read. */
  private Map<TopicPartition, List<ConsumerRecord<byte[], byte[]>>> taken = new HashMap<>();

  private Map<TopicPartition, OffsetAndMetadata> nextOffsets = new HashMap<>();

  protected BoundedConsumer(Map<String, Object> config, PollBudget budget) {
    super(inSteps(config), budget.deserializer(false), budget.deserializer(true));
    this.config = config;
    this.budget = budget;
    this.maxRecords = maxRecords(config);
  }

  private static Map<String, Object> inSteps(Map<String, Object> config) {
    Map<String, Object> stepped = new HashMap<>(config);
    stepped.put(
        ConsumerConfig.MAX_POLL_RECORDS_CONFIG, Math.min(RECORDS_EACH_STEP, maxRecords(config)));
    return stepped;
  }

  private static int maxRecords(Map<String, Object> config) {
    String key = ConsumerConfig.MAX_POLL_RECORDS_CONFIG;
    ConfigDef alone =
        new ConfigDef().define(requireNonNull(ConsumerConfig.configDef().configKeys().get(key)));
    return new AbstractConfig(alone, config, false).getInt(key);
  }

  @Override
  public ConsumerRecords<byte[], byte[]> poll(Duration timeout) {
    budget.renew();
    try {
      int count = step(timeout);
      for (int total = count;
          count == RECORDS_EACH_STEP && total + count <= maxRecords && !budget.isSpent();
          total += count) {
        count = step(Duration.ZERO);
      }
      return new ConsumerRecords<>(taken, nextOffsets);
    } catch (RecordDeserializationException e) {
      if (taken.isEmpty()) {
        throw e;
      }
      return new ConsumerRecords<>(taken, nextOffsets);
    } catch (RuntimeException e) {
      putBack();
      throw e;
    } catch (OutOfMemoryError e) {
      putBack();
      assignment().forEach(this::throwIfTooLarge);
      throw e;
    } finally {
      taken = new HashMap<>();
      nextOffsets = new HashMap<>();
    }
  }

  private int step(Duration timeout) {
    ConsumerRecords<byte[], byte[]> records = super.poll(timeout);
    for (TopicPartition partition : records.partitions()) {
      List<ConsumerRecord<byte[], byte[]>> part = records.records(partition);
      part.forEach(budget::spendIfEmpty);
      taken.computeIfAbsent(partition, absent -> new ArrayList<>()).addAll(part);
    }
    nextOffsets.putAll(records.nextOffsets());
    return records.count();
  }

  /**
   * A rebalance may come between two steps, and must find nothing read that the caller has not
   * seen.
   */
  @Override
  public void subscribe(Collection<String> topics, ConsumerRebalanceListener listener) {
    super.subscribe(
        topics,
        new ConsumerRebalanceListener() {
          @Override
          public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
            putBack();
            listener.onPartitionsRevoked(partitions);
          }

          @Override
          public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
            putBack();
            listener.onPartitionsAssigned(partitions);
          }

          @Override
          public void onPartitionsLost(Collection<TopicPartition> partitions) {
            putBack();
            listener.onPartitionsLost(partitions);
          }
        });
  }

  private void putBack() {
    taken.forEach(
        (partition, records) -> {
          if (assignment().contains(partition)) {
            seek(
                partition,
                new OffsetAndMetadata(records.get(0).offset(), records.get(0).leaderEpoch(), ""));
          }
        });
    taken.clear();
    nextOffsets.clear();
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
