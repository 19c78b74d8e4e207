package dev.multitap.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.multitap.batch.RecordJson;
import dev.multitap.envelope.Format;
import dev.multitap.pipeline.LastHeaders;
import dev.multitap.registry.TryAgainException;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;

/**
 * Prints the values of records, or whole records. A value that is not text is shown as JSON, where
 * its format can.
 */
record RecordPrinter(Console console, Format format) {
  void printValue(byte @Nullable [] value, Headers headers) {
    if (value != null) {
      console.print(
          Printable.lines(
              requireNonNullElse(format.asJson(value, new LastHeaders(headers)), value)));
    }
  }

  /**
   * The start of a value's content, on one line. A registry that is away only makes it less plain.
   */
  String preview(byte @Nullable [] value, Headers headers) {
    try {
      return Printable.preview(
          value == null ? null : format.content(value, new LastHeaders(headers)));
    } catch (TryAgainException e) {
      return Printable.preview(value);
    }
  }

  /** The value stays as it is, so that {@code send --json} can write it again. */
  void printJson(ConsumerRecord<byte[], byte[]> place, byte @Nullable [] value, Headers headers) {
    console.print(
        Json.line(withJson(RecordJson.write(place, value, headers), "json", value, headers)));
  }

  /** Adds a value that is not text to an object, as JSON under a name. */
  ObjectNode withJson(ObjectNode object, String name, byte @Nullable [] value, Headers headers) {
    byte[] readable = value == null ? null : format.asJson(value, new LastHeaders(headers));
    return readable == null
        ? object
        : object.putRawValue(
            name, new RawValue(new String(readable, UTF_8).replaceAll("[\r\n]", " ")));
  }
}
