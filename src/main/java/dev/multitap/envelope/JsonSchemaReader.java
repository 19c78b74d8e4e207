package dev.multitap.envelope;

import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.multitap.envelope.Fields.Unfit;
import dev.multitap.registry.SchemaText;
import dev.multitap.text.Quotes;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** JSON of one JSON Schema, which gains a property for the text. Values are not validated. */
final class JsonSchemaReader implements SchemaReader {
  private static final int MAX_PARTS = 10_000;

  private final Fields fields;
  private final JsonFormat json;
  private final SchemaText source;
  private final Map<String, String> references;
  private final JsonNode schema;
  private final SchemaText extended;
  private boolean isTaken;
  private int parts;

  /** Throws an IllegalArgumentException with a clause, if the schema is faulty. */
  JsonSchemaReader(
      Fields fields, JsonFormat json, SchemaText source, Map<String, String> references) {
    this.fields = fields;
    this.json = json;
    this.source = source;
    this.references = references;
    this.schema = JsonTrees.parse(source.schema());
    if (!fields.textSteps.isEmpty()) {
      addText(schema, fields.textSteps, 0);
    }
    this.extended =
        schema.equals(JsonTrees.parse(source.schema()))
            ? source
            : new SchemaText(source.type(), schema.toString(), source.references());
  }

  @Override
  public Envelope open(byte[] value, Function<SchemaText, byte[]> frames) {
    JsonScan scan = new JsonScan(fields.tree, body(value));
    return fields.open(
        scan,
        isString -> {
          UnaryOperator<byte[]> sealer = json.sealer(scan, isString);
          if (!isString && (isTaken || !scan.is(fields.textParent(), JsonToken.START_OBJECT))) {
            throw isTaken ? Unfit.taken() : Unfit.noParent();
          }
          return text ->
              Splices.replace(sealer.apply(text), 0, 0, frames.apply(isString ? source : extended));
        });
  }

  @Override
  public byte @Nullable [] asJson(byte[] value) {
    JsonScan scan = new JsonScan(fields.tree, body(value));
    return scan.problem == null ? scan.json() : null;
  }

  private static byte[] body(byte[] value) {
    return Arrays.copyOfRange(value, FRAME_BYTES, value.length);
  }

  /**
   * Declares the text at these steps from a part of the schema, and from all the parts that it is
   * made of.
   */
  private void addText(JsonNode part, List<String> steps, int depth) {
    if (depth > Scan.MAX_DEPTH || ++parts > MAX_PARTS) {
      throw new IllegalArgumentException("its references go round in a circle");
    }
    if (!(part instanceof ObjectNode object)) {
      return;
    }
    if (steps.isEmpty() && object.has("type")) {
      isTaken |= !object.path("type").toString().contains("\"string\"");
    }
    if (!object.path("$ref").asText("#").startsWith("#")) {
      inline(object);
      addText(object, steps, depth + 1);
      return;
    }
    if (object.has("$ref")) {
      addText(at(schema, object.path("$ref").asText()), steps, depth + 1);
    }
    for (String choice : steps.isEmpty() ? List.of("allOf") : List.of("allOf", "anyOf", "oneOf")) {
      object.path(choice).forEach(branch -> addText(branch, steps, depth + 1));
    }
    if (steps.isEmpty()) {
      return;
    }
    JsonNode property = object.path("properties").path(steps.get(0));
    if (!property.isMissingNode() || steps.size() > 1) {
      addText(property, steps.subList(1, steps.size()), depth + 1);
    } else if (object.path("properties").isObject() || object.has("additionalProperties")) {
      object.withObjectProperty("properties").putObject(steps.get(0)).put("type", "string");
    }
  }

  /** Another schema cannot be changed, so the part that is referred to is copied. */
  private void inline(ObjectNode object) {
    String target = object.remove("$ref").asText();
    String name = StringUtils.substringBefore(target, "#");
    String other = references.get(name);
    if (other == null || !(at(JsonTrees.parse(other), target) instanceof ObjectNode copy)) {
      throw new IllegalArgumentException("the registry lacks its reference " + Quotes.of(target));
    }
    for (JsonNode holder : copy.findParents("$ref")) {
      String local = holder.path("$ref").asText();
      if (local.startsWith("#")) {
        ((ObjectNode) holder).put("$ref", name + local);
      }
    }
    object.setAll(copy.remove(List.of("$id", "$schema")));
  }

  private static JsonNode at(JsonNode document, String reference) {
    String pointer = StringUtils.substringAfter(reference, "#");
    return pointer.isEmpty() || pointer.startsWith("/")
        ? document.at(pointer)
        : MissingNode.getInstance();
  }
}
