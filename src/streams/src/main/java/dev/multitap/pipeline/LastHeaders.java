package dev.multitap.pipeline;

import dev.multitap.envelope.Format;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;

/** Shows a record's headers to a format, which knows no Kafka. */
public record LastHeaders(Headers headers) implements Format.HeaderLookup {
  @Override
  public byte @Nullable [] last(String name) {
    Header header = headers.lastHeader(name);
    return header == null ? null : header.value();
  }
}
