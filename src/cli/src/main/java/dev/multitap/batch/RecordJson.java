package dev.multitap.batch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.multitap.envelope.JsonErrors;
import dev.multitap.pipeline.HeaderNames;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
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
public record RecordJson(
    byte @Nullable [] key, byte @Nullable [] value, List<Header> headers, int partition) {
  private static final ObjectMapper MAPPER =
      new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  /** The contents of a record, or of its outcome, with the place of the record. */
  public static ObjectNode write(
      ConsumerRecord<byte[], byte[]> place, byte @Nullable [] value, Headers headers) {
    ObjectNode json =
        MAPPER
            .createObjectNode()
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
        .ifPresent(rejection -> json.set("error", JsonErrors.of(rejection, 0)));
    return json;
  }

  /**
   * Reads this form, or that of {@code kcat -J}. Throws an IOException that says what is wrong with
   * the line.
   */
  static RecordJson read(byte[] line) throws IOException {
    JsonNode json = MAPPER.readTree(line);
    if (!json.has("value") && !json.has("payload")) {
      throw new IOException(
          "a record is an object with \"value\" or \"payload\", and perhaps \"key\" and"
              + " \"headers\"");
    }
    return new RecordJson(
        bytes(json.path("key")),
        bytes(json.path(json.has("value") ? "value" : "payload")),
        headers(json.path("headers")),
        json.path("partition").asInt());
  }

  /** Each header is an object or, from kcat, a name and then a value. */
  private static List<Header> headers(JsonNode list) throws IOException {
    List<Header> headers = new ArrayList<>();
    boolean wellFormed = list.isArray() || list.isMissingNode() || list.isNull();
    for (Iterator<JsonNode> items = list.iterator(); wellFormed && items.hasNext(); ) {
      JsonNode item = items.next();
      if (item.path("key").isTextual()) {
        headers.add(new RecordHeader(item.path("key").asText(), bytes(item.path("value"))));
      } else if (item.isTextual() && items.hasNext()) {
        headers.add(new RecordHeader(item.asText(), bytes(items.next())));
      } else {
        wellFormed = false;
      }
    }
    if (!wellFormed) {
      throw new IOException("\"headers\" is a list of objects with \"key\" and \"value\"");
    }
    return headers;
  }

  public static JsonNode bytes(byte @Nullable [] bytes) {
    if (bytes == null) {
      return NullNode.getInstance();
    }
    String text = new String(bytes, UTF_8);
    return Arrays.equals(text.getBytes(UTF_8), bytes)
        ? TextNode.valueOf(text)
        : MAPPER.createObjectNode().put("base64", bytes);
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
