package dev.multitap.service;

import dev.multitap.cluster.Cluster;
import dev.multitap.cluster.ClusterException;
import dev.multitap.cluster.ServiceGroup.Position;
import dev.multitap.pipeline.Config;
import dev.multitap.pipeline.SettingsException;
import dev.multitap.topics.TopicScan;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;

/**
 * Follows the group's offsets, and says when input waits for this instance and nothing is
 * committed.
 */
final class StallDetector {
  private final Cluster cluster;
  private final Health health;
  private final Duration patience;
  private final Map<String, LabelledGauge> lagByTopic = new LinkedHashMap<>();
  private final AtomicLong lastCommitMillis = new AtomicLong();
  private final Standstill<Set<TopicPartition>> commits;
  private final Standstill<TopicPartition> inputEnds;
  private final Set<TopicPartition> committedOnce = ConcurrentHashMap.newKeySet();
  private Map<TopicPartition, Position> before;

  StallDetector(Cluster cluster, Health health, MeterRegistry registry) {
    Config config = cluster.config();
    this.cluster = cluster;
    this.health = health;
    patience = config.stallTime();
    commits = new Standstill<>(patience);
    inputEnds = new Standstill<>(patience);
    for (String topic : config.sourceTopics()) {
      String name = topic.equals(config.inputTopic()) ? "multitap.lag" : "multitap.presses.lag";
      lagByTopic.put(
          topic,
          new LabelledGauge(
              registry,
              name,
              "partition",
              "Offsets of this topic that the service has yet to commit."));
    }
    Gauge.builder("multitap.last.commit.timestamp.seconds", () -> lastCommitMillis.get() / 1000.0)
        .description("When this instance was last seen to have committed, or 0.")
        .register(registry);
    before = positions();
  }

  /** Takes the partitions that each of this instance's threads holds. */
  void look(List<Set<TopicPartition>> threads) {
    Map<TopicPartition, Position> positions;
    try {
      positions = positions();
    } catch (KafkaException | SettingsException e) {
      lagByTopic.values().forEach(lag -> lag.show(Map.of()));
      health.raise(
          Health.Concern.OFFSETS,
          "Kafka does not give the offsets of "
              + String.join(" or ", lagByTopic.keySet())
              + "; check that it exists, and that its partitions have leaders.");
      return;
    }
    health.clear(Health.Concern.OFFSETS, "Kafka gives the input's offsets again.");
    List<TopicPartition> stalled = new ArrayList<>();
    List<TopicPartition> heldBack = new ArrayList<>();
    for (Set<TopicPartition> thread : threads) {
      Map<TopicPartition, Position> own = new HashMap<>(positions);
      own.keySet().retainAll(thread);
      stalled.addAll(stalled(thread, own));
      own.forEach(
          (partition, position) -> {
            if (position.committed() != before.getOrDefault(partition, position).committed()) {
              lastCommitMillis.set(System.currentTimeMillis());
            }
            if (inputEnds.hasLasted(
                partition, position.end(), position.written() > position.end())) {
              heldBack.add(partition);
            }
          });
    }
    commits.keepOnly(threads);
    inputEnds.keepOnly(threads.stream().flatMap(Set::stream).toList());
    before = positions;
    report(
        Health.Concern.STALL,
        stalled,
        "nothing has been committed there",
        "check the brokers and the output topics, then restart this instance");
    report(
        Health.Concern.OPEN_TRANSACTION,
        heldBack,
        "a producer's open transaction has held it back",
        "have that producer end it, or wait for its timeout");
  }

  /** Whether the group has been seen to have an offset there. Any thread may ask. */
  boolean hadOffset(TopicPartition partition) {
    return committedOnce.contains(partition);
  }

  /** A thread takes its partitions in turn, so it is stuck only if it commits in none of them. */
  private List<TopicPartition> stalled(
      Set<TopicPartition> thread, Map<TopicPartition, Position> own) {
    long committed = own.values().stream().mapToLong(Position::committed).sum();
    if (!commits.hasLasted(
        thread, committed, own.values().stream().anyMatch(position -> position.lag() > 0))) {
      return List.of();
    }
    List<TopicPartition> waiting =
        own.entrySet().stream()
            .filter(entry -> holdsRecords(entry.getKey(), entry.getValue()))
            .map(Map.Entry::getKey)
            .toList();
    if (waiting.isEmpty()) {
      commits.forget(thread);
    }
    return waiting;
  }

  private Map<TopicPartition, Position> positions() {
    Map<TopicPartition, Position> all = new HashMap<>();
    lagByTopic.forEach(
        (topic, gauge) -> {
          Map<String, Long> lag = new HashMap<>();
          cluster
              .group()
              .positions(topic)
              .forEach(
                  (partition, position) -> {
                    all.put(new TopicPartition(topic, partition), position);
                    if (position.committed() >= 0) {
                      committedOnce.add(new TopicPartition(topic, partition));
                    }
                    lag.put(partition.toString(), position.lag());
                  });
          gauge.show(lag);
        });
    return all;
  }

  private void report(
      Health.Concern concern, List<TopicPartition> partitions, String cause, String remedy) {
    if (partitions.isEmpty()) {
      health.clear(concern, "The input is moving again.");
      return;
    }
    Map<String, Set<Integer>> byTopic = new TreeMap<>();
    partitions.forEach(
        partition ->
            byTopic
                .computeIfAbsent(partition.topic(), topic -> new TreeSet<>())
                .add(partition.partition()));
    String where =
        byTopic.entrySet().stream()
            .map(entry -> entry.getValue() + " of " + entry.getKey())
            .collect(Collectors.joining(" and "));
    health.raise(
        concern,
        "Input waits in partitions "
            + where
            + ", and "
            + cause
            + " for "
            + patience.toSeconds()
            + " seconds; "
            + remedy
            + ".");
  }

  /**
   * Aborted records and transaction markers take offsets too, and Streams may never commit past
   * them.
   */
  private boolean holdsRecords(TopicPartition partition, Position position) {
    try {
      return TopicScan.between(cluster, partition, position.next(), position.end())
          .first()
          .isPresent();
    } catch (KafkaException | ClusterException e) {
      // If this cannot read them, neither can the service.
      return true;
    }
  }
}
