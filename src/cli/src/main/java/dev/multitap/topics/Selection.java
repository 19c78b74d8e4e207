package dev.multitap.topics;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.multitap.keypad.ErrorCode;
import java.util.Arrays;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/**
 * The records that a command should work on. A record must match every part that is given.
 *
 * @param code the error code of a dead letter
 */
public record Selection(
    @Nullable String key, List<Header> headers, TimeRange range, @Nullable ErrorCode code) {
  public static final Selection ALL = new Selection(null, List.of(), TimeRange.ALL, null);

  public boolean matches(ConsumerRecord<byte[], byte[]> record) {
    return range.contains(record.timestamp())
        && (key == null || Arrays.equals(key.getBytes(UTF_8), record.key()))
        && (code == null || code.name().equals(PendingLetters.codeOf(record)))
        && (headers.isEmpty() || List.of(record.headers().toArray()).containsAll(headers));
  }
}
