package dev.multitap.pipeline;

import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.processor.api.RecordMetadata;
import org.jspecify.annotations.Nullable;

/**
 * A record to decode, with where and when it first arrived.
 *
 * @param failures how often it has been dead-lettered so far
 * @param pressesFor if it holds presses, the input topic that they were gathered for
 */
record Input(
    byte @Nullable [] key,
    byte @Nullable [] value,
    Headers headers,
    long timestamp,
    Address source,
    int failures,
    @Nullable String pressesFor) {
  /** A record inside Kafka Streams. */
  static Input of(
      Record<byte[], byte[]> record, RecordMetadata place, @Nullable String pressesFor) {
    return new Input(
        record.key(),
        record.value(),
        record.headers(),
        Timestamps.original(record),
        new Address(place.topic(), place.partition(), place.offset()),
        0,
        pressesFor);
  }

  static Input of(ConsumerRecord<byte[], byte[]> record) {
    Address source = new Address(record.topic(), record.partition(), record.offset());
    return new Input(
        record.key(), record.value(), record.headers(), record.timestamp(), source, 0, null);
  }

  /** The input that a dead letter stands for. One that another program wrote stands for itself. */
  static Input ofDeadLetter(ConsumerRecord<byte[], byte[]> letter) {
    Headers headers = letter.headers();
    Address source =
        Address.in(headers, HeaderNames.SOURCE)
            .orElseGet(() -> new Address(letter.topic(), letter.partition(), letter.offset()));
    return new Input(
        letter.key(),
        letter.value(),
        headers,
        HeaderNames.lastNumber(headers, HeaderNames.TIMESTAMP, letter.timestamp()),
        source,
        (int) HeaderNames.lastNumber(headers, HeaderNames.ATTEMPTS, 1),
        HeaderNames.lastText(headers, HeaderNames.PRESSES_FOR));
  }

  Input withValue(byte[] other) {
    return new Input(key, other, headers, timestamp, source, failures, pressesFor);
  }
}
