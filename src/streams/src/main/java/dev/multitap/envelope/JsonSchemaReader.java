package dev.multitap.envelope;

import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.multitap.envelope.Fields.NoPlaceForText;
import dev.multitap.envelope.Format.HeaderLookup;
import dev.multitap.registry.SchemaText;
import dev.multitap.text.Quotes;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** JSON of one JSON Schema, which gains a property for the text. Values are not validated. */
final class JsonSchemaReader implements SchemaReader {
  private static final int MAX_PARTS = 10_000;
  private static final String INDEX = "connect.index";

  private final Fields fields;
  private final JsonFormat json;

  private final Map<String, String> references;
  private final JsonNode schema;
  private final SchemaText extended;
  private boolean isTaken;
  private int parts;

  /** The titles of the objects that have gained the text's property. */
  private final Set<String> titles = new HashSet<>();

  /** Throws an IllegalArgumentException that says why, if the schema is faulty. */
  JsonSchemaReader(Fields fields, SchemaText source, Map<String, String> references) {
    this.fields = fields;
    this.json = new JsonFormat(fields);
    this.references = references;
    this.schema = JsonTrees.parse(source.schema());
    if (!fields.textSteps.isEmpty()) {
      addText(schema, fields.textSteps, 0);
      addToNamesakes(schema);
    }
    this.extended =
        schema.equals(JsonTrees.parse(source.schema()))
            ? source
            : source.with(schema.toString(), source.references());
  }

  @Override
  public SchemaText output() {
    return extended;
  }

  @Override
  public Envelope open(byte[] value, Frame frame, HeaderLookup headers) {
    JsonScan scan = scan(value, frame);
    return fields.open(
        scan,
        isString -> {
          UnaryOperator<byte[]> writer = json.writer(scan, isString);
          if (!isString && (isTaken || !scan.is(fields.textParent(), JsonToken.START_OBJECT))) {
            throw isTaken ? NoPlaceForText.taken() : NoPlaceForText.noParent();
          }
          return text -> Splices.replace(value, frame.start(), value.length, writer.apply(text));
        });
  }

  @Override
  public byte @Nullable [] asJson(byte[] value, Frame frame, HeaderLookup headers) {
    JsonScan scan = scan(value, frame);
    return scan.problem == null ? scan.json() : null;
  }

  private JsonScan scan(byte[] value, Frame frame) {
    return new JsonScan(fields.tree, Arrays.copyOfRange(value, frame.start(), value.length));
  }

  /**
   * Follows the steps from a part of the schema, and declares the text's property at their end. It
   * also follows {@code $ref}, {@code allOf}, {@code anyOf} and {@code oneOf}.
   */
  private void addText(JsonNode part, List<String> steps, int depth) {
    if (depth > FieldScan.MAX_DEPTH) {
      throw new IllegalArgumentException("its references go round in a circle");
    }
    if (++parts > MAX_PARTS) {
      throw new IllegalArgumentException("over 10,000 of its parts lie on the way to the text");
    }
    if (!(part instanceof ObjectNode object)) {
      return;
    }
    isTaken |= steps.isEmpty() && forbidsStrings(object);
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
      declareText(object);
      titles.add(object.path("title").textValue());
    }
  }

  private static boolean forbidsStrings(JsonNode part) {
    return (part.has("type") && !part.path("type").toString().contains("\"string\""))
        || Stream.of("anyOf", "oneOf")
            .filter(part::has)
            .anyMatch(
                choice ->
                    part.path(choice).valueStream().allMatch(JsonSchemaReader::forbidsStrings));
  }

  /** Connect takes a title as a struct's name, and structs of one name must be alike. */
  private void addToNamesakes(JsonNode part) {
    part.forEach(this::addToNamesakes);
    if (part.path("title").isTextual()
        && titles.contains(part.path("title").asText())
        && part.path("properties").isObject()
        && !part.path("properties").has(fields.textName())) {
      declareText((ObjectNode) part);
    }
  }

  /** Connect orders columns by their indexes, and takes one as optional only if it may be null. */
  private void declareText(ObjectNode object) {
    ObjectNode properties = object.withObjectProperty("properties");
    int last =
        properties.valueStream().mapToInt(other -> other.path(INDEX).asInt(-1)).max().orElse(-1);
    ObjectNode text = properties.putObject(fields.textName());
    if (last < 0) {
      text.put("type", "string");
    } else {
      ArrayNode types = text.put(INDEX, last + 1).putArray("oneOf");
      Stream.of("null", "string").forEach(type -> types.addObject().put("type", type));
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
