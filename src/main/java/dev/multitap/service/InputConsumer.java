package dev.multitap.service;

import dev.multitap.cluster.BoundedConsumer;
import dev.multitap.pipeline.Tagger;
import io.micrometer.core.instrument.Counter;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The consumer of the input. It says so when records were deleted before it could read them. */
final class InputConsumer extends BoundedConsumer {
  private static final Logger LOG = LoggerFactory.getLogger(InputConsumer.class);

  private final Counter expired;

  private final @Nullable PressWatermarks watermarks;

  InputConsumer(
      Map<String, Object> config,
      Tagger tagger,
      Counter expired,
      @Nullable PressWatermarks watermarks) {
    super(withoutReset(config), tagger::inferredBytes);
    this.watermarks = watermarks;
    this.expired = expired;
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
      return super.poll(timeout);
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
