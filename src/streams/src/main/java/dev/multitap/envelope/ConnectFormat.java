package dev.multitap.envelope;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.multitap.envelope.FieldTree.Node;
import dev.multitap.envelope.Fields.NoPlaceForText;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;

/** Kafka Connect's JSON, a payload beside its schema. The schema gains a field for the text. */
final class ConnectFormat extends JsonFormat {
  private static final int CACHED_BYTES = 4 << 20;

  private final Node schemaNode;
  private final String wrapperSchema;

  /** Each value repeats its schema, so each schema is changed only once. */
  private final Cache<ByteBuffer, byte[]> extended =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumWeight(CACHED_BYTES)
          .<ByteBuffer, byte[]>weigher((before, after) -> 2 * after.length)
          .build();

  ConnectFormat(FormatSpec spec) {
    super(new Fields(spec, "payload"));
    schemaNode = fields.tree.leaf(fields.tree.root, "schema");
    wrapperSchema = schemaOf(fields.keysSteps).toString();
  }

  @Override
  public Envelope open(byte[] value, HeaderLookup headers) {
    JsonScan scan = new JsonScan(fields.tree, value);
    if (scan.problem == null && (scan.at(schemaNode) == null || scan.at(fields.root) == null)) {
      return new Envelope.Faulty(
          "The value lacks Connect's \"schema\" or \"payload\"; for plain JSON, use the format"
              + " json.",
          Labels.NONE);
    }
    if (scan.problem == null && scan.is(fields.root, JsonToken.VALUE_NULL)) {
      // Connect's way to write a tombstone.
      return new Envelope.Skipped(false);
    }
    return fields.open(scan, isString -> writer(scan, isString));
  }

  /** Adds the text's field to a skipped value's schema, if it is in the same struct as the keys. */
  @Override
  public byte[] withoutText(byte[] value, HeaderLookup headers) {
    JsonScan scan = new JsonScan(fields.tree, value);
    FieldScan.Found schema = scan.at(schemaNode);
    if (schema == null || !parentOf(fields.keysSteps).equals(parentOf(fields.textSteps))) {
      return value;
    }
    try {
      byte[] extended = extend(Arrays.copyOfRange(scan.json(), schema.start(), schema.end()));
      return Splices.replace(scan.json(), schema.start(), schema.end(), extended);
    } catch (NoPlaceForText e) {
      return value;
    }
  }

  @Override
  public byte[] content(byte[] value, HeaderLookup headers) {
    JsonScan scan = new JsonScan(fields.tree, value);
    FieldScan.Found found = scan.at(fields.root);
    return found == null ? value : Arrays.copyOfRange(scan.json(), found.start(), found.end());
  }

  private static List<String> parentOf(List<String> steps) {
    return steps.subList(0, steps.size() - 1);
  }

  @Override
  UnaryOperator<byte[]> writer(JsonScan scan, boolean isString) throws NoPlaceForText {
    UnaryOperator<byte[]> inPayload = super.writer(scan, isString);
    FieldScan.Found schema = requireNonNull(scan.at(schemaNode));
    if (isString || schema.token() == JsonToken.VALUE_NULL) {
      return inPayload;
    }
    if (!scan.is(fields.textParent(), JsonToken.START_OBJECT)) {
      throw NoPlaceForText.noParent();
    }
    byte[] withText = extend(Arrays.copyOfRange(scan.json(), schema.start(), schema.end()));
    boolean comesFirst = schema.start() < requireNonNull(scan.at(fields.root)).start();
    return text -> {
      byte[] written = inPayload.apply(text);
      int shift = comesFirst ? 0 : written.length - scan.json().length;
      return Splices.replace(written, schema.start() + shift, schema.end() + shift, withText);
    };
  }

  private byte[] extend(byte[] schema) throws NoPlaceForText {
    byte[] known = extended.getIfPresent(ByteBuffer.wrap(schema));
    if (known != null) {
      return known;
    }
    JsonNode whole;
    try {
      whole = JsonTrees.parse(new String(schema, UTF_8));
    } catch (IllegalArgumentException e) {
      throw new NoPlaceForText("cannot be added to the schema, because " + e.getMessage());
    }
    JsonNode parent = whole;
    for (String step : parentOf(fields.textSteps)) {
      parent = member(parent, step);
    }
    JsonNode declared = member(parent, fields.textName());
    if (declared.isMissingNode() && parent.path("fields").isArray()) {
      declareText(whole, parent);
    } else if (!declared.path("type").asText().equals("string")) {
      throw declared.isMissingNode() ? NoPlaceForText.noParent() : NoPlaceForText.taken();
    }
    byte[] changed = declared.isMissingNode() ? whole.toString().getBytes(UTF_8) : schema;
    extended.put(ByteBuffer.wrap(schema), changed);
    return changed;
  }

  /**
   * Adds the text's field to a struct and to all others of the same name, such as Debezium's {@code
   * before} and {@code after}. Connect needs structs of one name to be alike.
   */
  @SuppressWarnings("ReferenceEquality") // Two structs with no name may be equal by chance.
  private void declareText(JsonNode part, JsonNode struct) {
    part.forEach(inner -> declareText(inner, struct));
    boolean isNamesake = part.hasNonNull("name") && part.get("name").equals(struct.get("name"));
    if ((part == struct || isNamesake)
        && part.path("fields") instanceof ArrayNode list
        && member(part, fields.textName()).isMissingNode()) {
      list.addObject().put("type", "string").put("optional", true).put("field", fields.textName());
    }
  }

  /** The schema of a struct's field, or else of a map's values or an array's items. */
  private static JsonNode member(JsonNode schema, String name) {
    for (JsonNode field : schema.path("fields")) {
      if (field.path("field").asText().equals(name)) {
        return field;
      }
    }
    return schema.path(schema.has("items") ? "items" : "values");
  }

  @Override
  public byte[] wrap(byte[] keys) {
    return ("{\"schema\":"
            + wrapperSchema
            + ",\"payload\":"
            + new String(super.wrap(keys), UTF_8)
            + "}")
        .getBytes(UTF_8);
  }

  private static ObjectNode schemaOf(List<String> steps) {
    ObjectNode schema =
        JsonNodeFactory.instance
            .objectNode()
            .put("type", steps.isEmpty() ? "string" : "struct")
            .put("optional", false);
    if (!steps.isEmpty()) {
      schema
          .putArray("fields")
          .add(schemaOf(steps.subList(1, steps.size())).put("field", steps.get(0)));
    }
    return schema;
  }
}
