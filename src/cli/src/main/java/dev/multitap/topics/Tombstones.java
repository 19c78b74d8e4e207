package dev.multitap.topics;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.multitap.cluster.Cluster;
import dev.multitap.pipeline.Address;
import dev.multitap.pipeline.HeaderNames;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.AuthorizationException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The input's tombstones for the keys of some dead letters, whose rows a redrive must not bring
 * back.
 */
final class Tombstones {
  private static final Logger LOG = LoggerFactory.getLogger(Tombstones.class);
  private static final int KEY_BITS = 1 << 24;

  /** How Connect's JSON converter wrote a tombstone in its older releases. */
  private static final byte[] CONNECT_NULL = "{\"schema\":null,\"payload\":null}".getBytes(UTF_8);

  private record Tombstone(int partition, long offset, long timestamp) {}

  private final String topic;
  private final Map<ByteBuffer, Tombstone> latest = new HashMap<>();

  /** Reads the input from the earliest of the selected letters on. */
  Tombstones(Cluster cluster, Selection selection) {
    topic = cluster.config().inputTopic();
    // The letters' keys may not fit the heap. A bit for each lets few other tombstones in.
    BitSet keys = new BitSet();
    Map<Integer, Long> starts = new HashMap<>();
    LongSummaryStatistics times = new LongSummaryStatistics();
    new PendingLetters(cluster)
        .scan(selection)
        .forEach(
            letter ->
                sourceOf(letter)
                    .ifPresent(
                        source -> {
                          keys.set(bitOf(letter.key()));
                          starts.merge(source.partition(), source.offset(), Math::min);
                          times.accept(timestampOf(letter));
                        }),
            Progress.IGNORED);
    if (starts.isEmpty()) {
      return;
    }
    try {
      if (cluster.topics().find(topic).isPresent()) {
        // A key moves to another partition when some are added, and there only time gives an order.
        TopicScan since = TopicScan.since(cluster, topic, times.getMin());
        TopicScan.of(cluster, topic, TimeRange.ALL)
            .notBefore(
                partition ->
                    Math.min(
                        starts.getOrDefault(partition, Long.MAX_VALUE),
                        since.start(new TopicPartition(topic, partition))))
            .where(
                input ->
                    input.key() != null
                        && isTombstone(input.value())
                        && keys.get(bitOf(input.key())))
            .forEach(this::add, Progress.IGNORED);
      }
    } catch (AuthorizationException e) {
      LOG.warn(
          "Without Read on {}, a redrive cannot see which keys have been deleted since.", topic);
    }
  }

  boolean hasOneAfter(ConsumerRecord<byte[], byte[]> letter) {
    Tombstone tombstone = letter.key() == null ? null : latest.get(ByteBuffer.wrap(letter.key()));
    return tombstone != null
        && sourceOf(letter)
            .filter(
                source ->
                    source.partition() == tombstone.partition
                        ? source.offset() < tombstone.offset
                        : timestampOf(letter) < tombstone.timestamp)
            .isPresent();
  }

  private void add(ConsumerRecord<byte[], byte[]> input) {
    latest.merge(
        ByteBuffer.wrap(input.key()),
        new Tombstone(input.partition(), input.offset(), input.timestamp()),
        (known, next) ->
            known.partition == next.partition || known.timestamp < next.timestamp ? next : known);
  }

  private Optional<Address> sourceOf(ConsumerRecord<byte[], byte[]> letter) {
    return Address.in(letter.headers(), HeaderNames.SOURCE)
        .filter(source -> letter.key() != null && source.topic().equals(topic));
  }

  private static long timestampOf(ConsumerRecord<byte[], byte[]> letter) {
    return NumberUtils.toLong(HeaderNames.lastText(letter.headers(), HeaderNames.TIMESTAMP));
  }

  private static boolean isTombstone(byte @Nullable [] value) {
    return value == null || Arrays.equals(value, CONNECT_NULL);
  }

  private static int bitOf(byte[] key) {
    return Math.floorMod(Arrays.hashCode(key), KEY_BITS);
  }
}
