package dev.multitap.topics;

import dev.multitap.cluster.Cluster;
import dev.multitap.keypad.ErrorCode;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;

/** Counts the pending dead letters time after time, and reads each letter only once to do so. */
public final class PendingCount {
  private record Group(int partition, String code) {}

  private final Cluster cluster;
  private final Map<Group, OffsetSet> letters = new HashMap<>();
  private final Map<Integer, Long> readUpTo = new HashMap<>();

  public PendingCount(Cluster cluster) {
    this.cluster = cluster;
  }

  /** The number of letters of every code, zeros included. */
  public SortedMap<String, Long> update() {
    PendingLetters pending = new PendingLetters(cluster);
    TopicScan all = pending.fromFloor(TimeRange.ALL);
    TopicScan fresh = all.notBefore(partition -> readUpTo.getOrDefault(partition, 0L));
    fresh.where(pending::isPending).forEach(this::add, Progress.IGNORED);
    all.ends().forEach((partition, end) -> readUpTo.put(partition.partition(), end));

    SortedMap<String, Long> counts = new TreeMap<>(Map.of(PendingLetters.OTHER, 0L));
    Stream.of(ErrorCode.values()).forEach(code -> counts.put(code.name(), 0L));
    letters.forEach(
        (group, offsets) -> {
          offsets.removeBelow(
              all.start(new TopicPartition(cluster.config().deadLetterTopic(), group.partition)));
          pending.marks().removeSettled(group.partition, offsets);
          counts.merge(group.code, offsets.size(), Long::sum);
        });
    return counts;
  }

  private void add(ConsumerRecord<byte[], byte[]> letter) {
    letters
        .computeIfAbsent(
            new Group(letter.partition(), PendingLetters.codeOf(letter)), absent -> new OffsetSet())
        .add(letter.offset());
  }
}
