package dev.multitap.service;

import dev.multitap.pipeline.Tagger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/**
 * A consumer whose polls hold a bounded amount of work. Streams may process a whole poll before it
 * looks at the clock, and hundreds of long records for a language model would outlast the
 * transaction, on every retry.
 */
final class PacedConsumer extends KafkaConsumer<byte[], byte[]> {
  /** A few seconds of inference at the worst. */
  private static final int INFERRED_BYTES_PER_POLL = 64 * 1024;

  private final Tagger tagger;
  private int turn;

  PacedConsumer(Map<String, Object> config, Tagger tagger) {
    super(config, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    this.tagger = tagger;
  }

  /** Puts back the records that come after the budget is spent, for a later poll. */
  @Override
  public ConsumerRecords<byte[], byte[]> poll(Duration timeout) {
    ConsumerRecords<byte[], byte[]> polled = super.poll(timeout);
    Map<TopicPartition, List<ConsumerRecord<byte[], byte[]>>> kept = new HashMap<>();
    Map<TopicPartition, OffsetAndMetadata> nextOffsets = new HashMap<>(polled.nextOffsets());
    long budget = INFERRED_BYTES_PER_POLL;
    // The partitions take turns at being first, so that none is starved.
    List<TopicPartition> partitions = new ArrayList<>(polled.partitions());
    Collections.rotate(partitions, turn++);
    for (TopicPartition partition : partitions) {
      List<ConsumerRecord<byte[], byte[]>> records = polled.records(partition);
      int count = 0;
      while (count < records.size() && budget > 0) {
        budget -= inferredBytes(records.get(count++));
      }
      if (count > 0) {
        kept.put(partition, records.subList(0, count));
      }
      if (count < records.size()) {
        ConsumerRecord<byte[], byte[]> first = records.get(count);
        OffsetAndMetadata next = new OffsetAndMetadata(first.offset(), first.leaderEpoch(), "");
        seek(partition, next);
        nextOffsets.put(partition, next);
      }
    }
    return new ConsumerRecords<>(kept, nextOffsets);
  }

  private long inferredBytes(ConsumerRecord<byte[], byte[]> record) {
    return tagger.inferredBytes(record.headers(), record.value());
  }
}
