package dev.multitap.topics;

import dev.multitap.cluster.Cluster;
import dev.multitap.cluster.ServiceGroup.Position;
import dev.multitap.cluster.Topics;
import dev.multitap.pipeline.SettingsException;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.AuthorizationException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Gives the service back its place in a topic where Kafka has forgotten its offsets. What it wrote
 * was committed together with those offsets, and so shows how far it had come.
 */
public final class LostOffsets {
  private static final Logger LOG = LoggerFactory.getLogger(LostOffsets.class);
  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(200);

  private LostOffsets() {}

  /** Commits the offsets that are lost, or throws a SettingsException that says how to set them. */
  public static void recover(Cluster cluster) {
    for (String topic : cluster.config().sourceTopics()) {
      // Another instance may be doing the same, or one that has failed may still be in the group.
      while (!tryToRecover(cluster, topic)) {
        LockSupport.parkNanos(BETWEEN_LOOKS.toNanos());
      }
    }
  }

  private static boolean tryToRecover(Cluster cluster, String topic) {
    Map<TopicPartition, Position> positions = new HashMap<>();
    cluster
        .group()
        .positions(topic)
        .forEach((number, position) -> positions.put(new TopicPartition(topic, number), position));
    if (hasOffsets(positions.values())) {
      return true;
    }
    positions.values().removeIf(position -> position.lag() == 0);
    if (positions.isEmpty()) {
      return true;
    }
    Map<TopicPartition, Long> offsets = new HashMap<>();
    try {
      BiFunction<TopicPartition, Position, Long> place =
          topic.equals(cluster.config().inputTopic())
              ? new PlaceInInput(cluster)::next
              : new PlaceInPresses(cluster, topic)::next;
      positions.forEach(
          (partition, position) -> offsets.put(partition, place.apply(partition, position)));
    } catch (SettingsException | AuthorizationException e) {
      if (hasOffsets(cluster.group().positions(topic).values())) {
        return true;
      }
      throw e instanceof SettingsException
          ? e
          : cannotTell(cluster, topic, "it may not read what it has written");
    }
    if (positions.entrySet().stream()
        .allMatch(each -> Objects.equals(offsets.get(each.getKey()), each.getValue().start()))) {
      return true;
    }
    boolean committed = cluster.group().commit(offsets);
    if (committed) {
      LOG.warn(
          "The group {} had no offsets in {}. By what it has written, it goes on at {}.",
          cluster.group().id(),
          topic,
          offsets);
    }
    return committed;
  }

  /**
   * Kafka forgets a topic's offsets together, so a partition that alone has none is yet to be read.
   */
  private static boolean hasOffsets(Collection<Position> positions) {
    return positions.stream().anyMatch(position -> position.committed() >= 0);
  }

  /** All of a topic, once the transactions that are open have ended. Each hides what follows it. */
  static TopicScan awaitWhole(Cluster cluster, String topic) {
    Topics topics = cluster.topics();
    Map<TopicPartition, Long> written =
        topics.offsets(topics.get(topic), OffsetSpec.latest(), IsolationLevel.READ_UNCOMMITTED);
    for (boolean said = false; ; said = true) {
      TopicScan scan = TopicScan.of(cluster, topic, TimeRange.ALL);
      if (scan.ends().entrySet().stream()
          .allMatch(end -> end.getValue() >= written.getOrDefault(end.getKey(), 0L))) {
        return scan;
      }
      if (!said) {
        LOG.info(
            "Waiting for an open transaction in {}, to see how far the service had come.", topic);
      }
      LockSupport.parkNanos(BETWEEN_LOOKS.toNanos());
    }
  }

  /**
   * Whether a partition has a record of that offset which passes a test, or has lost it to
   * compaction.
   */
  static boolean holds(
      Cluster cluster,
      TopicPartition partition,
      Position position,
      long offset,
      Predicate<ConsumerRecord<byte[], byte[]>> test) {
    return offset >= position.start()
        && offset < position.end()
        && TopicScan.between(cluster, partition, offset, offset + 1)
            .first()
            .map(test::test)
            .orElseGet(() -> cluster.topics().rules(partition.topic()).compacted());
  }

  /** What the service wrote does not show its place, and a clause says why. */
  static SettingsException cannotTell(Cluster cluster, String topic, String why) {
    String group = cluster.group().id();
    return new SettingsException(
        "The group %s has no offsets in %s, and cannot tell where it was, because %s. Decide with `kafka-consumer-groups.sh --bootstrap-server %s --group %s --topic %s --reset-offsets --execute --to-datetime TIME`, where TIME is when it stopped. With --to-earliest it decodes everything again."
            .formatted(
                group,
                topic,
                why,
                cluster.config().kafka().resolved("bootstrap.servers"),
                group,
                topic));
  }
}
