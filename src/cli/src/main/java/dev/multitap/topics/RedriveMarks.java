package dev.multitap.topics;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.multitap.cluster.Topics;
import dev.multitap.pipeline.SettingsException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.Uuid;
import org.jspecify.annotations.Nullable;

/**
 * Which dead letters have been settled, that is, redriven or discarded. {@code docs/formats.md} has
 * the stored format.
 *
 * <p>The marks live in a compacted topic. A group's offsets would expire a week after the last run,
 * and the next run would then repeat whatever the dead-letter topic still holds. Each key starts
 * with that topic's id, so one that is deleted and made again does not inherit the marks.
 */
final class RedriveMarks {
  private static final Pattern PARTITION_AND_CHUNK =
      Pattern.compile("([0-9]{1,9})(?:/([0-9]{1,18}))?");

  /** One partition: everything below the floor is settled, and so is what the set holds. */
  private static final class Marks {
    long floor;
    long storedFloor;
    final OffsetSet aboveFloor = new OffsetSet();
    final Set<Long> changedChunks = new TreeSet<>();
    boolean leftOneBehind;
  }

  private final String topic;
  private final String keyPrefix;
  private final Map<Integer, Marks> partitions = new HashMap<>();

  /** With no marks yet. */
  RedriveMarks(String deadLetterTopic, Uuid id) {
    topic = topicFor(deadLetterTopic);
    keyPrefix = Topics.requireId(deadLetterTopic, id) + "/";
  }

  static String topicFor(String deadLetterTopic) {
    return deadLetterTopic + "-redrive";
  }

  /** No pending letter of this partition lies below this offset. */
  long floor(int partition) {
    return of(partition).floor;
  }

  boolean isSettled(ConsumerRecord<?, ?> letter) {
    Marks marks = of(letter.partition());
    return letter.offset() < marks.floor || marks.aboveFloor.contains(letter.offset());
  }

  void removeSettled(int partition, OffsetSet offsets) {
    offsets.removeBelow(of(partition).floor);
    offsets.removeAll(of(partition).aboveFloor);
  }

  /**
   * Each letter from the floor on must be either settled or left, in the order of its partition.
   */
  void settle(ConsumerRecord<?, ?> letter) {
    Marks marks = of(letter.partition());
    if (!marks.leftOneBehind) {
      marks.floor = letter.offset() + 1;
    } else if (!isSettled(letter)) {
      marks.aboveFloor.add(letter.offset());
      marks.changedChunks.add(OffsetSet.chunkOf(letter.offset()));
    }
  }

  void leave(ConsumerRecord<?, ?> letter) {
    of(letter.partition()).leftOneBehind = true;
  }

  /** The records that store what has been settled since the last call. */
  List<ProducerRecord<byte[], byte[]>> takeChanges() {
    List<ProducerRecord<byte[], byte[]>> changes = new ArrayList<>();
    partitions.forEach(
        (partition, marks) -> {
          if (marks.floor != marks.storedFloor) {
            marks.storedFloor = marks.floor;
            marks.changedChunks.addAll(marks.aboveFloor.removeBelow(marks.floor));
            changes.add(mark(partition.toString(), Long.toString(marks.floor).getBytes(UTF_8)));
          }
          marks.changedChunks.forEach(
              chunk -> changes.add(mark(partition + "/" + chunk, marks.aboveFloor.chunk(chunk))));
          marks.changedChunks.clear();
        });
    return changes;
  }

  private ProducerRecord<byte[], byte[]> mark(String place, byte @Nullable [] value) {
    return new ProducerRecord<>(topic, 0, (keyPrefix + place).getBytes(UTF_8), value);
  }

  void load(ConsumerRecord<byte[], byte[]> mark) {
    String key = mark.key() == null ? "" : new String(mark.key(), UTF_8);
    if (!key.startsWith(keyPrefix)) {
      return;
    }
    Matcher place = PARTITION_AND_CHUNK.matcher(key.substring(keyPrefix.length()));
    if (!place.matches()) {
      throw new SettingsException(topic + " holds marks of a newer format; upgrade Multitap.");
    }
    Marks marks = of(Integer.parseInt(place.group(1)));
    if (place.group(2) == null) {
      marks.floor = mark.value() == null ? 0 : Long.parseLong(new String(mark.value(), UTF_8));
      marks.storedFloor = marks.floor;
    } else {
      marks.aboveFloor.putChunk(Long.parseLong(place.group(2)), mark.value());
    }
  }

  private Marks of(int partition) {
    return partitions.computeIfAbsent(partition, absent -> new Marks());
  }
}
