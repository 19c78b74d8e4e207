package dev.multitap.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.multitap.presses.Origin;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.jspecify.annotations.Nullable;

/**
 * What a message keeps of the record of its first press. {@code docs/formats.md} has the stored
 * form.
 */
record PressOrigin(String source, long timestamp, Headers headers) implements Origin {
  @Override
  public byte[] toBytes() {
    ByteBuffer out =
        ByteBuffer.allocate(
            Long.BYTES + Integer.BYTES + source.length() + (int) Limits.size(null, null, headers));
    put(out.putLong(timestamp), source.getBytes(UTF_8));
    for (Header header : headers) {
      put(out, header.key().getBytes(UTF_8));
      put(out, header.value());
    }
    return Arrays.copyOf(out.array(), out.position());
  }

  static PressOrigin fromBytes(byte[] bytes) {
    ByteBuffer in = ByteBuffer.wrap(bytes);
    long timestamp = in.getLong();
    String source = new String(requireNonNull(take(in)), UTF_8);
    Headers headers = new RecordHeaders();
    while (in.hasRemaining()) {
      headers.add(new String(requireNonNull(take(in)), UTF_8), take(in));
    }
    return new PressOrigin(source, timestamp, headers);
  }

  /** The press's own headers, with the dialect, the place and the time of its message. */
  Headers headersOfMessage(@Nullable String dialect, @Nullable Long millis) {
    Headers all =
        new RecordHeaders(headers).remove(HeaderNames.ORIGIN).remove(HeaderNames.ORIGIN_TIME);
    if (dialect != null) {
      all.remove(HeaderNames.DIALECT).add(HeaderNames.header(HeaderNames.DIALECT, dialect));
    }
    all.add(HeaderNames.header(HeaderNames.ORIGIN, source));
    return millis == null
        ? all
        : all.add(HeaderNames.header(HeaderNames.ORIGIN_TIME, millis.toString()));
  }

  private static void put(ByteBuffer out, byte @Nullable [] bytes) {
    out.putInt(bytes == null ? -1 : bytes.length).put(ArrayUtils.nullToEmpty(bytes));
  }

  private static byte @Nullable [] take(ByteBuffer in) {
    int length = in.getInt();
    byte[] bytes = new byte[Math.max(0, length)];
    in.get(bytes);
    return length < 0 ? null : bytes;
  }

  @Override
  public String toString() {
    return source;
  }
}
