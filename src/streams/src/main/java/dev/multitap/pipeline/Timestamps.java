package dev.multitap.pipeline;

import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.streams.processor.TimestampExtractor;
import org.apache.kafka.streams.processor.api.Record;

/**
 * Carries a negative timestamp past Streams, which would drop the record or die of it. The record
 * enters the topology stamped zero, with the real value in a header.
 */
final class Timestamps implements TimestampExtractor {
  @Override
  public long extract(ConsumerRecord<Object, Object> record, long partitionTime) {
    if (record.timestamp() <= 0) {
      record
          .headers()
          .add(HeaderNames.header(HeaderNames.TIMESTAMP, Long.toString(record.timestamp())));
    }
    return Math.max(0, record.timestamp());
  }

  /** The timestamp that the record had on its topic. */
  static long original(Record<?, ?> record) {
    return record.timestamp() > 0
        ? record.timestamp()
        : HeaderNames.lastNumber(record.headers(), HeaderNames.TIMESTAMP, 0);
  }
}
