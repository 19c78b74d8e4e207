package dev.multitap.topics;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.multitap.cluster.Cluster;
import dev.multitap.cluster.ServiceGroup.Position;
import dev.multitap.pipeline.Address;
import dev.multitap.pipeline.Checkpoint;
import dev.multitap.pipeline.HeaderNames;
import dev.multitap.pipeline.PressTasks;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;

/** How far the service has read the presses, by the checkpoints beside its open messages. */
final class PlaceInPresses {
  private final Cluster cluster;
  private final String topic;
  private final Map<Integer, Checkpoint> checkpoints = new HashMap<>();
  private final Set<Integer> withSessions = new HashSet<>();

  PlaceInPresses(Cluster cluster, String topic) {
    this.cluster = cluster;
    this.topic = topic;
    String changelog = PressTasks.changelogOf(cluster.group().id());
    if (cluster.topics().find(changelog).isPresent()) {
      LostOffsets.awaitWhole(cluster, changelog).forEach(this::load, Progress.IGNORED);
    }
  }

  /** The offset of the first press that has not been gathered. */
  long next(TopicPartition partition, Position position) {
    Checkpoint last = checkpoints.get(partition.partition());
    if (last != null) {
      return LostOffsets.holds(
              cluster,
              partition,
              position,
              last.offset(),
              press -> press.timestamp() == last.timestamp())
          ? last.offset() + 1
          : position.start();
    }
    Optional<ConsumerRecord<byte[], byte[]>> first =
        TopicScan.between(cluster, partition, position.start(), position.end()).first();
    if (first.isPresent()
        && (withSessions.contains(partition.partition()) || hasMessagesSince(first.get()))) {
      throw LostOffsets.cannotTell(
          cluster,
          topic,
          "the state of partition "
              + partition.partition()
              + " does not say which presses it has gathered");
    }
    return position.start();
  }

  private boolean hasMessagesSince(ConsumerRecord<byte[], byte[]> press) {
    return TopicScan.since(cluster, cluster.config().inputTopic(), press.timestamp())
        .where(
            message ->
                Address.in(message.headers(), HeaderNames.ORIGIN)
                    .filter(
                        origin ->
                            origin.topic().equals(topic)
                                && origin.partition() == press.partition()
                                && origin.offset() >= press.offset())
                    .isPresent())
        .first()
        .isPresent();
  }

  private void load(ConsumerRecord<byte[], byte[]> change) {
    String key = new String(change.key(), UTF_8);
    if (key.equals(Checkpoint.KEY) && change.value() != null) {
      checkpoints.put(change.partition(), Checkpoint.fromBytes(change.value()));
    } else if (Checkpoint.isSession(key)) {
      withSessions.add(change.partition());
    }
  }
}
