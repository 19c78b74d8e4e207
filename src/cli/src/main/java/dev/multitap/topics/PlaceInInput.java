package dev.multitap.topics;

import dev.multitap.cluster.Cluster;
import dev.multitap.cluster.ServiceGroup.Position;
import dev.multitap.pipeline.Address;
import dev.multitap.pipeline.Config;
import dev.multitap.pipeline.HeaderNames;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.record.TimestampType;

/**
 * How far the service has read its input, by the {@code multitap.source} of its outputs and dead
 * letters.
 *
 * <p>Only the service writes an output that keeps its input's timestamp, so all before such an
 * input is done. A replay or another pipeline may have written any other outcome. Those count only
 * for as long as they follow on without a gap.
 */
final class PlaceInInput {
  /** The outcomes of one partition of the input. */
  private static final class Outcomes {
    /** The service's last in each partition of the output. */
    final Map<Integer, Live> live = new HashMap<>();

    final OffsetSet others = new OffsetSet();
    long newestOther = Long.MIN_VALUE;
  }

  /**
   * An output of the service. Its key and time tell its input from a record of a topic made since.
   */
  private record Live(long offset, int keyHash, long timestamp, TimestampType type) {
    boolean cameFrom(ConsumerRecord<byte[], byte[]> input) {
      return Arrays.hashCode(input.key()) == keyHash
          && (type == TimestampType.CREATE_TIME
              ? input.timestamp() == timestamp
              : input.timestamp() <= timestamp);
    }
  }

  private final Cluster cluster;
  private final Config config;
  private final Map<Integer, Outcomes> partitions = new HashMap<>();

  /** An input up to this time may have had an outcome that has since been deleted. */
  private long deletedUpTo = Long.MIN_VALUE;

  PlaceInInput(Cluster cluster) {
    this.cluster = cluster;
    this.config = cluster.config();
    TopicScan outputs = LostOffsets.awaitWhole(cluster, config.outputTopic());
    boolean isNew = outputs.ends().values().stream().allMatch(end -> end == 0);
    // The dead letters of a new pipeline's topic may be those of others, and none of its business.
    try {
      read(outputs, true);
      read(LostOffsets.awaitWhole(cluster, config.deadLetterTopic()), !isNew);
    } catch (AuthorizationException e) {
      if (!isNew) {
        throw e;
      }
    }
  }

  /** The offset of the first record that has no outcome. */
  long next(TopicPartition partition, Position position) {
    Outcomes outcomes = of(partition.partition());
    long from =
        outcomes.live.values().stream()
            .sorted(Comparator.comparingLong(Live::offset).reversed())
            .filter(
                live ->
                    LostOffsets.holds(cluster, partition, position, live.offset, live::cameFrom))
            .findFirst()
            .map(live -> live.offset + 1)
            .orElse(position.start());
    ConsumerRecord<byte[], byte[]> undone =
        TopicScan.between(cluster, partition, from, position.end())
            .where(
                input ->
                    !outcomes.others.contains(input.offset())
                        || input.timestamp() > outcomes.newestOther)
            .first()
            .orElse(null);
    if (undone != null && undone.timestamp() <= deletedUpTo) {
      throw LostOffsets.cannotTell(
          cluster,
          partition.topic(),
          "outputs or dead letters have been deleted that may be those of "
              + new Address(undone.topic(), undone.partition(), undone.offset())
              + " and later records");
    }
    return undone == null ? position.end() : undone.offset();
  }

  private void read(TopicScan sink, boolean mindDeleted) {
    Map<Integer, Long> oldest = new HashMap<>();
    sink.forEach(
        outcome -> {
          oldest.putIfAbsent(outcome.partition(), outcome.timestamp());
          Address.in(outcome.headers(), HeaderNames.SOURCE)
              .filter(source -> source.topic().equals(config.inputTopic()))
              .ifPresent(source -> add(outcome, source));
        },
        Progress.IGNORED);
    for (TopicPartition partition : sink.ends().keySet()) {
      if (mindDeleted && sink.start(partition) > 0) {
        long left = oldest.getOrDefault(partition.partition(), Long.MAX_VALUE);
        deletedUpTo = Math.max(deletedUpTo, Math.min(left, newestDeleted(partition.topic())));
      }
    }
  }

  private void add(ConsumerRecord<byte[], byte[]> outcome, Address source) {
    Outcomes outcomes = of(source.partition());
    String replaced = HeaderNames.lastText(outcome.headers(), HeaderNames.TIMESTAMP);
    if (replaced == null) {
      outcomes.live.put(
          outcome.partition(),
          new Live(
              source.offset(),
              Arrays.hashCode(outcome.key()),
              outcome.timestamp(),
              outcome.timestampType()));
    } else {
      outcomes.others.add(source.offset());
      outcomes.newestOther = Math.max(outcomes.newestOther, NumberUtils.toLong(replaced));
    }
  }

  /**
   * Age deletes only what is older than the retention. A size limit or an operator may delete
   * anything.
   */
  private long newestDeleted(String sink) {
    long now = System.currentTimeMillis();
    long expired = now - cluster.topics().rules(sink).retentionMillis();
    TopicScan young = TopicScan.since(cluster, config.inputTopic(), expired);
    boolean byAge =
        expired > 0
            && young.ends().keySet().stream().anyMatch(partition -> young.start(partition) > 0);
    return byAge ? expired : now;
  }

  private Outcomes of(int partition) {
    return partitions.computeIfAbsent(partition, absent -> new Outcomes());
  }
}
