package dev.multitap.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Headers;

/** Records from short notes. Each character is one byte, and a header with no "=" is null. */
public final class Records {
  private Records() {}

  public static ProducerRecord<byte[], byte[]> record(
      String topic, String key, String value, String... headers) {
    ProducerRecord<byte[], byte[]> record = new ProducerRecord<>(topic, bytes(key), bytes(value));
    for (String header : headers) {
      String[] parts = header.split("=", 2);
      record.headers().add(parts[0], parts.length == 1 ? null : bytes(parts[1]));
    }
    return record;
  }

  public static List<String> describe(Headers headers) {
    return Stream.of(headers.toArray())
        .map(header -> header.key() + (header.value() == null ? "" : "=" + text(header.value())))
        .toList();
  }

  public static byte[] bytes(String text) {
    return text == null ? null : text.getBytes(ISO_8859_1);
  }

  public static String text(byte[] bytes) {
    return bytes == null ? null : new String(bytes, ISO_8859_1);
  }
}
