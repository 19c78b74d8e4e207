package dev.multitap.cluster;

import dev.multitap.envelope.Format;
import dev.multitap.pipeline.LastHeaders;
import dev.multitap.pipeline.Limits;
import dev.multitap.pipeline.Tagger;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.Deserializer;
import org.jspecify.annotations.Nullable;

/**
 * Ends a poll once it holds enough bytes or enough work for a language model, or has waited for a
 * request.
 *
 * <p>Kafka's consumer unpacks one record at a time. When a deserializer throws, the consumer
 * returns the records that it already has, and offers the same record again in the next poll. So
 * the deserializers here count what passes, and throw at the first record after the budget is
 * spent.
 *
 * <p>There is no plainer way. The consumer's own limits count records or compressed bytes, and a
 * deserializer is the only code that it calls between one record and the next.
 */
public final class PollBudget {
  private static final int UNPACKED_BYTES = 4 << 20;

  /**
   * Streams may process a whole poll before it looks at the clock. This much inference takes a few
   * seconds at the worst, which is well within a transaction.
   */
  private static final int INFERRED_BYTES = 64 << 10;

  /** Up to here values count as inferred unseen, so that a usual poll parses no envelope twice. */
  private static final int UNEXAMINED_BYTES = INFERRED_BYTES / 2;

  private final Map<String, Format> formats;
  private final Map<String, Tagger> taggers;
  private @Nullable Headers currentRecord;
  private long unpacked;
  private long inferred;

  private boolean waited;

  /**
   * Both are by topic.
   *
   * @param formats fetch each value's schemas while it is polled. So a wait for the registry falls
   *     between records, where Kafka Streams goes on committing and can be stopped
   * @param taggers say how much of a value a language model will read
   */
  public PollBudget(Map<String, Format> formats, Map<String, Tagger> taggers) {
    this.formats = formats;
    this.taggers = taggers;
  }

  void renew() {
    currentRecord = null;
    unpacked = 0;
    inferred = 0;
    waited = false;
  }

  boolean isSpent() {
    return unpacked >= UNPACKED_BYTES || inferred >= INFERRED_BYTES || waited;
  }

  /** Counts a record that the deserializers have not seen. */
  void spendIfEmpty(ConsumerRecord<byte[], byte[]> record) {
    if (record.value() == null && record.key() == null) {
      unpacked += Limits.size(null, null, record.headers());
    }
  }

  Deserializer<byte[]> deserializer(boolean ofValues) {
    return new ByteArrayDeserializer() {
      @Override
      public byte[] deserialize(String topic, Headers headers, byte[] bytes) {
        spend(topic, headers, bytes, ofValues);
        return bytes;
      }
    };
  }

  @SuppressWarnings("ReferenceEquality") // A record's key and value come with the same headers.
  private void spend(String topic, Headers headers, byte[] bytes, boolean isValue) {
    if (headers != currentRecord) {
      if (isSpent()) {
        throw new SerializationException("This is no fault: the record is left for the next poll.");
      }
      currentRecord = headers;
      unpacked += Limits.size(null, null, headers);
    }
    unpacked += bytes.length;
    Format format = isValue ? formats.get(topic) : null;
    if (format != null) {
      waited = format.prepare(bytes, new LastHeaders(headers));
      Tagger tagger = taggers.get(topic);
      inferred +=
          inferred < UNEXAMINED_BYTES
              ? bytes.length
              : tagger == null ? 0 : tagger.inferredBytes(headers, bytes);
    }
  }
}
