package dev.multitap.service;

import dev.multitap.cluster.Cluster;
import dev.multitap.cluster.ClusterException;
import dev.multitap.cluster.ServiceGroup;
import dev.multitap.pipeline.InternalSettings;
import dev.multitap.pipeline.SettingsException;
import dev.multitap.topics.Scan;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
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
  private final LabelledGauge lag;
  private final AtomicLong lastCommitMillis = new AtomicLong();
  private final Standstill commits;
  private final Standstill inputEnds;
  private Map<Integer, ServiceGroup.Position> before;

  StallDetector(Cluster cluster, Health health, MeterRegistry registry) {
    this.cluster = cluster;
    this.health = health;
    patience = new InternalSettings(cluster.settings()).stallTime();
    commits = new Standstill(patience);
    inputEnds = new Standstill(patience);
    before = cluster.group().positions();
    lag =
        new LabelledGauge(
            registry,
            "multitap.lag",
            "partition",
            "Offsets of the input that the service has yet to commit.");
    Gauge.builder("multitap.last.commit.timestamp.seconds", () -> lastCommitMillis.get() / 1000.0)
        .description("When this instance was last seen to have committed, or 0.")
        .register(registry);
  }

  /** Takes the partitions that this instance holds. */
  void look(Set<Integer> own) {
    Map<Integer, ServiceGroup.Position> positions;
    try {
      positions = cluster.group().positions();
    } catch (KafkaException | SettingsException e) {
      lag.show(Map.of());
      health.raise(
          Health.Concern.OFFSETS,
          "Kafka does not give the offsets of "
              + cluster.settings().inputTopic()
              + "; check that it exists, and that its partitions have leaders.");
      return;
    }
    health.clear(Health.Concern.OFFSETS, "Kafka gives the input's offsets again.");
    lag.show(
        positions.entrySet().stream()
            .collect(
                Collectors.toMap(
                    entry -> entry.getKey().toString(), entry -> entry.getValue().lag())));

    List<Integer> stalled = new ArrayList<>();
    List<Integer> heldBack = new ArrayList<>();
    positions.forEach(
        (partition, position) -> {
          boolean ours = own.contains(partition);
          if (ours
              && position.committed() != before.getOrDefault(partition, position).committed()) {
            lastCommitMillis.set(System.currentTimeMillis());
          }
          if (commits.hasLasted(partition, position.committed(), ours && position.lag() > 0)) {
            if (holdsRecords(partition, position)) {
              stalled.add(partition);
            } else {
              commits.forget(partition);
            }
          }
          if (inputEnds.hasLasted(
              partition, position.end(), ours && position.written() > position.end())) {
            heldBack.add(partition);
          }
        });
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

  private void report(
      Health.Concern concern, List<Integer> partitions, String cause, String remedy) {
    if (partitions.isEmpty()) {
      health.clear(concern, "The input is moving again.");
    } else {
      health.raise(
          concern,
          "Input waits in partitions "
              + partitions
              + " of "
              + cluster.settings().inputTopic()
              + ", and "
              + cause
              + " for "
              + patience.toSeconds()
              + " seconds; "
              + remedy
              + ".");
    }
  }

  /**
   * Aborted records and transaction markers take offsets too, and Streams may never commit past
   * them.
   */
  private boolean holdsRecords(int partition, ServiceGroup.Position position) {
    try {
      return !Scan.between(
              cluster,
              new TopicPartition(cluster.settings().inputTopic(), partition),
              position.next(),
              position.end())
          .isEmpty();
    } catch (KafkaException | ClusterException e) {
      // If this cannot read them, neither can the service.
      return true;
    }
  }
}
