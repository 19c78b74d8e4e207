package dev.multitap.service;

import dev.multitap.cluster.Topics;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;

/**
 * Finds, for each partition of the presses, a time such that all that was written before it has
 * been read. It asks the broker where the partitions end, and waits for the consumers to get there.
 */
final class PressWatermarks {
  static final Duration PERIOD = Duration.ofMillis(200);

  private record Ends(long askedAt, Map<TopicPartition, Long> offsets) {}

  private final Topics topics;
  private final TopicDescription topic;
  private final Map<Integer, Ends> awaited = new ConcurrentHashMap<>();
  private final Map<Integer, Long> readUpTo = new ConcurrentHashMap<>();
  private volatile Ends latest = new Ends(0, Map.of());

  PressWatermarks(Topics topics, String name) {
    this.topics = topics;
    this.topic = topics.get(name);
  }

  /** Presses in an open transaction have been typed too, so they count as written. */
  void askBroker() {
    long now = System.currentTimeMillis();
    latest =
        new Ends(now, topics.offsets(topic, OffsetSpec.latest(), IsolationLevel.READ_UNCOMMITTED));
  }

  /** To be called on a consumer's own thread before a poll, by when it has processed the last. */
  void follow(Consumer<?, ?> consumer) {
    for (TopicPartition partition : consumer.assignment()) {
      if (partition.topic().equals(topic.name())) {
        Ends ends = awaited.getOrDefault(partition.partition(), latest);
        boolean isNew = ends.askedAt > readUpTo(partition.partition());
        if (isNew
            && !consumer.paused().contains(partition)
            && consumer.currentLag(partition).isPresent()
            && consumer.position(partition)
                >= ends.offsets.getOrDefault(partition, Long.MAX_VALUE)) {
          readUpTo.put(partition.partition(), ends.askedAt);
          awaited.remove(partition.partition());
        } else if (isNew) {
          awaited.put(partition.partition(), ends);
        }
      }
    }
  }

  long readUpTo(int partition) {
    return readUpTo.getOrDefault(partition, 0L);
  }
}
