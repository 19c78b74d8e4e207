package dev.multitap.service;

import dev.multitap.cluster.BoundedConsumer;
import dev.multitap.cluster.ClusterException;
import dev.multitap.cluster.PollBudget;
import dev.multitap.registry.TryAgainException;
import io.micrometer.core.instrument.Counter;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.NoOffsetForPartitionException;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RecordDeserializationException;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The consumer of the input. It waits for a registry, and says so when records were deleted before
 * it could read them.
 */
final class InputConsumer extends BoundedConsumer {
  private static final Logger LOG = LoggerFactory.getLogger(InputConsumer.class);

  private static final Duration BETWEEN_TRIES = Duration.ofMillis(100);

  private final Health health;
  private final Counter expired;

  private final @Nullable PressWatermarks watermarks;
  private final Predicate<TopicPartition> hadOffset;

  InputConsumer(
      Map<String, Object> config,
      PollBudget budget,
      Health health,
      Counter expired,
      @Nullable PressWatermarks watermarks,
      Predicate<TopicPartition> hadOffset) {
    super(withoutReset(config), budget);
    this.health = health;
    this.watermarks = watermarks;
    this.expired = expired;
    this.hadOffset = hadOffset;
  }

  /**
   * The consumer would skip the gap in silence. Now it throws, and Streams applies the same policy.
   */
  private static Map<String, Object> withoutReset(Map<String, Object> config) {
    Map<String, Object> strict = new HashMap<>(config);
    strict.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "none");
    return strict;
  }

  @Override
  public ConsumerRecords<byte[], byte[]> poll(Duration timeout) {
    try {
      if (watermarks != null) {
        watermarks.follow(this);
      }
      ConsumerRecords<byte[], byte[]> records = super.poll(timeout);
      health.waitFor(this, null);
      return records;
    } catch (RecordDeserializationException e) {
      if (!(e.getCause() instanceof TryAgainException reason)) {
        throw e;
      }
      health.waitFor(this, reason.getMessage());
      LockSupport.parkNanos(BETWEEN_TRIES.toNanos());
      return ConsumerRecords.empty();
    } catch (NoOffsetForPartitionException e) {
      for (TopicPartition partition : e.partitions()) {
        // Streams would go back to the start, where a new service first finds its place.
        if (hadOffset.test(partition)) {
          throw new ClusterException(
              "The topic "
                  + partition.topic()
                  + " was deleted, or Kafka has lost the service's offsets in it; start the service"
                  + " again, and it will find its place.",
              e);
        }
      }
      throw e;
    } catch (OffsetOutOfRangeException e) {
      e.offsetOutOfRangePartitions().forEach(this::reportGap);
      throw e;
    }
  }

  private void reportGap(TopicPartition partition, long wanted) {
    try {
      long lost = beginningOffsets(List.of(partition)).getOrDefault(partition, 0L) - wanted;
      if (lost > 0) {
        expired.increment((double) lost);
        LOG.warn(
            "Up to {} records of {}/{} were deleted before they were read; raise the topic's"
                + " retention.",
            lost,
            partition.topic(),
            partition.partition());
      } else {
        LOG.warn(
            "{}/{} now ends before offset {}: the topic was made again, or Kafka has lost records.",
            partition.topic(),
            partition.partition(),
            wanted);
      }
    } catch (TimeoutException e) {
      LOG.warn(
          "The records of {}/{} from offset {} on were deleted before they were read.",
          partition.topic(),
          partition.partition(),
          wanted);
    }
  }
}
