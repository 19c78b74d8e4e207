package dev.multitap.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.multitap.batch.RecordJson;
import dev.multitap.envelope.Format;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;

/**
 * Prints the values of records, or whole records. A value that is not text is shown as JSON, where
 * its format can.
 */
record RecordPrinter(Console console, Format format) {
  void printValue(byte @Nullable [] value) {
    if (value != null) {
      console.print(Printable.lines(requireNonNullElse(format.asJson(value), value)));
    }
  }

  /** The value stays as it is, so that {@code send --json} can write it again. */
  void printJson(ConsumerRecord<byte[], byte[]> place, byte @Nullable [] value, Headers headers) {
    ObjectNode json = RecordJson.write(place, value, headers);
    byte[] readable = value == null ? null : format.asJson(value);
    if (readable != null) {
      json.putRawValue("json", new RawValue(new String(readable, UTF_8).replaceAll("[\r\n]", " ")));
    }
    console.print(Json.line(json));
  }
}
