package dev.multitap.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.multitap.cluster.Cluster;
import dev.multitap.cluster.Topics;
import dev.multitap.pipeline.Checkpoint;
import dev.multitap.pipeline.PressConfig;
import dev.multitap.pipeline.PressTasks;
import dev.multitap.pipeline.SenderMoves;
import dev.multitap.pipeline.SettingsException;
import dev.multitap.presses.Message;
import dev.multitap.topics.Progress;
import dev.multitap.topics.Publisher;
import dev.multitap.topics.TopicScan;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Lets the gatherer go on after partitions were added to the presses. Senders then move to other
 * partitions, perhaps in the middle of a message. So this reads all partitions around that time, to
 * say which messages were split.
 */
final class AddedPartitions {
  /**
   * Producers learn of new partitions within their metadata.max.age.ms, five minutes by default.
   */
  private static final long MOVING_MILLIS = Duration.ofMinutes(6).toMillis();

  /**
   * Senders may move among the old partitions before one comes to a new one, but hardly so many.
   */
  private static final int RECORDS_BEFORE = 1000;

  private static final long FRESH_MILLIS = 200;

  private final Cluster cluster;
  private final PressConfig presses;
  private final int formerCount;
  private final long noticedAt;

  /** The longest that any dialect has. */
  private final long idleMillis;

  /** The timestamp of the first record of each added partition. */
  private final Map<TopicPartition, Long> firsts = new HashMap<>();

  private Map<TopicPartition, Long> readUpTo = Map.of();
  private long readAt;
  private long askedAt;
  private @Nullable SenderMoves moves;

  private AddedPartitions(
      Cluster cluster, PressConfig presses, ConsumerRecord<byte[], byte[]> note) {
    this.cluster = cluster;
    this.presses = presses;
    this.formerCount = Integer.parseInt(new String(note.value(), UTF_8));
    this.noticedAt = note.timestamp();
    this.idleMillis =
        cluster.config().loadDialects().dialects().all().stream()
            .mapToLong(dialect -> presses.timing().idleOf(dialect).toMillis())
            .max()
            .orElseThrow();
  }

  /** Gives the changelog as many partitions as the presses have. Empty if it never had fewer. */
  static Optional<AddedPartitions> prepare(Cluster cluster, PressConfig presses, int partitions) {
    String changelog = PressTasks.changelogOf(cluster.group().id());
    Topics topics = cluster.topics();
    int stored = topics.partitionCount(changelog);
    if (stored == 0) {
      return Optional.empty();
    }
    if (stored > partitions) {
      throw new SettingsException(
          presses.topic()
              + " was made again with fewer partitions than its open messages were stored for. Stop"
              + " all instances, and delete the topic "
              + changelog
              + ".");
    }
    TopicPartition last = new TopicPartition(changelog, partitions - 1);
    if (stored < partitions) {
      topics.grow(changelog, partitions);
      // The first record of the changelog's last partition tells every instance, now and later.
      byte[] key = Checkpoint.ADDED_KEY.getBytes(UTF_8);
      byte[] count = Integer.toString(stored).getBytes(UTF_8);
      Publisher.sendAlone(
          cluster, new ProducerRecord<>(changelog, last.partition(), key, count), Map.of());
    }
    long end = topics.offsets(topics.get(changelog), OffsetSpec.latest()).getOrDefault(last, 0L);
    return TopicScan.between(cluster, last, 0, end)
        .first()
        .filter(note -> Checkpoint.ADDED_KEY.equals(new String(note.key(), UTF_8)))
        .map(note -> new AddedPartitions(cluster, presses, note));
  }

  synchronized boolean isSplit(Message message, int partition) {
    if (message.origin().stamp() > movedBy()) {
      return false;
    }
    askedAt = System.currentTimeMillis();
    long read = readUpTo.getOrDefault(new TopicPartition(presses.topic(), partition), 0L);
    boolean isFresh = askedAt - readAt < FRESH_MILLIS && message.origin().position() < read;
    boolean isComplete = readAt > Math.max(movedBy(), noticedAt + MOVING_MILLIS);
    return (moves != null && (isFresh || isComplete) ? moves : readOn())
        .isSplit(message, partition);
  }

  /** Frees the memory, once no message of that time has come for a while. */
  synchronized void forgetIfUnused() {
    if (System.currentTimeMillis() - askedAt > MOVING_MILLIS) {
      moves = null;
    }
  }

  /** The timestamp after which no message is split. */
  private long movedBy() {
    return firsts.isEmpty()
        ? Long.MAX_VALUE
        : Collections.max(firsts.values()) + MOVING_MILLIS + idleMillis;
  }

  private SenderMoves readOn() {
    Topics topics = cluster.topics();
    TopicDescription topic = topics.get(presses.topic());
    Map<TopicPartition, Long> ends = topics.offsets(topic, OffsetSpec.latest());
    Map<TopicPartition, Long> starts = topics.offsets(topic, OffsetSpec.earliest());
    starts.forEach(
        (partition, start) -> {
          if (partition.partition() >= formerCount && !firsts.containsKey(partition)) {
            TopicScan.between(cluster, partition, start, ends.getOrDefault(partition, start))
                .first()
                .ifPresent(first -> firsts.put(partition, first.timestamp()));
          }
        });
    if (moves == null) {
      long movedFrom = firsts.values().stream().reduce(noticedAt, Math::min) - idleMillis;
      readUpTo = topics.offsets(topic, OffsetSpec.forTimestamp(Math.max(0, movedFrom)));
      readUpTo.replaceAll(
          (partition, offset) ->
              (offset < 0 ? ends.getOrDefault(partition, 0L) : offset) - RECORDS_BEFORE);
      moves = new SenderMoves(presses, cluster.config().newFormat(presses.spec()), idleMillis);
    }
    SenderMoves known = moves;
    starts.replaceAll(
        (partition, start) -> Math.max(start, readUpTo.getOrDefault(partition, start)));
    long movedBy = movedBy();
    TopicScan.between(cluster, starts, ends)
        .where(press -> press.timestamp() <= movedBy)
        .forEach(known::add, Progress.IGNORED);
    readUpTo = ends;
    readAt = System.currentTimeMillis();
    return known;
  }
}
