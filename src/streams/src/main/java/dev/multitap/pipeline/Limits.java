package dev.multitap.pipeline;

import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/**
 * Internal: what the two sinks accept. Under exactly-once, one record that the producer or the
 * broker refuses would abort its transaction for ever, so nothing beyond these limits is sent.
 *
 * @param outputNeedsKey whether the output topic is compacted
 * @param maxAgeMillis how old the timestamp of an output may be
 * @hidden
 */
public record Limits(
    int outputBytes, int deadLetterBytes, boolean outputNeedsKey, long maxAgeMillis) {
  /** For records that go to no topic. */
  public static final Limits NONE =
      new Limits(Integer.MAX_VALUE, Integer.MAX_VALUE, false, Long.MAX_VALUE);

  /** Kept free for Kafka's framing and for our own headers, all of which are bounded. */
  public static final int RESERVED_BYTES = 4096;

  private static final int HEADER_FRAMING_BYTES = 10;
  private static final int MAX_UTF8_BYTES_PER_CHAR = 3;

  /** What the producer accepts, which it counts before compression. */
  public static Limits ofProducer(Config config) {
    int bytes = config.kafka().producerNumber(ProducerConfig.MAX_REQUEST_SIZE_CONFIG);
    return new Limits(bytes, bytes, false, Long.MAX_VALUE);
  }

  /** At least the bytes that a record's own parts take. */
  public static long size(
      byte @Nullable [] key, byte @Nullable [] value, Iterable<Header> headers) {
    long size = size(key) + size(value);
    for (Header header : headers) {
      size += size(header);
    }
    return size;
  }

  static long size(Header header) {
    return HEADER_FRAMING_BYTES
        + (long) MAX_UTF8_BYTES_PER_CHAR * header.key().length()
        + size(header.value());
  }

  static long size(byte @Nullable [] bytes) {
    return bytes == null ? 0 : bytes.length;
  }
}
