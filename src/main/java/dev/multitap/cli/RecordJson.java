package dev.multitap.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.multitap.pipeline.HeaderNames;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.jspecify.annotations.Nullable;

/**
 * A record as one JSON object, with nothing lost. Bytes are text if they are UTF-8, otherwise
 * {@code {"base64": "..."}}, and null if they are null.
 *
 * @param partition where the record lay, which keeps those with no key in order
 */
record RecordJson(
    byte @Nullable [] key, byte @Nullable [] value, List<Header> headers, int partition) {
  private static final Set<String> FIELDS =
      Set.of("topic", "partition", "offset", "timestamp", "key", "value", "headers", "error");

  /** The contents of a record, or of its outcome, with the place of the record. */
  static String write(
      ConsumerRecord<byte[], byte[]> place, byte @Nullable [] value, Headers headers) {
    ObjectNode json =
        Json.object()
            .put("topic", place.topic())
            .put("partition", place.partition())
            .put("offset", place.offset())
            .put("timestamp", place.timestamp());
    json.set("key", bytes(place.key()));
    json.set("value", bytes(value));
    ArrayNode list = json.putArray("headers");
    headers.forEach(
        header -> list.addObject().put("key", header.key()).set("value", bytes(header.value())));
    HeaderNames.rejection(headers)
        .ifPresent(rejection -> json.set("error", Json.error(rejection, 0)));
    return Json.line(json);
  }

  /** Throws an IOException that says what is wrong with the line. */
  static RecordJson read(byte[] line) throws IOException {
    JsonNode json = Json.MAPPER.readTree(line);
    if (!json.has("value")
        || !json.propertyStream().allMatch(field -> FIELDS.contains(field.getKey()))) {
      throw new IOException(
          "a record is an object with \"value\", and perhaps \"key\" and \"headers\"");
    }
    JsonNode list = json.path("headers");
    if (!list.isMissingNode()
        && !(list.isArray()
            && list.valueStream().allMatch(header -> header.path("key").isTextual()))) {
      throw new IOException("\"headers\" is a list of objects with \"key\" and \"value\"");
    }
    List<Header> headers = new ArrayList<>();
    for (JsonNode header : list) {
      headers.add(new RecordHeader(header.path("key").asText(), bytes(header.path("value"))));
    }
    return new RecordJson(
        bytes(json.path("key")),
        bytes(json.path("value")),
        headers,
        json.path("partition").asInt());
  }

  static JsonNode bytes(byte @Nullable [] bytes) {
    if (bytes == null) {
      return NullNode.getInstance();
    }
    String text = new String(bytes, UTF_8);
    return Arrays.equals(text.getBytes(UTF_8), bytes)
        ? TextNode.valueOf(text)
        : Json.object().put("base64", bytes);
  }

  private static byte @Nullable [] bytes(JsonNode json) throws IOException {
    if (json.isNull() || json.isMissingNode()) {
      return null;
    }
    if (json.isTextual()) {
      return json.asText().getBytes(UTF_8);
    }
    if (json.path("base64").isTextual()) {
      return json.path("base64").binaryValue();
    }
    throw new IOException("a key or a value is text, null or {\"base64\": \"...\"}");
  }
}
