package dev.multitap.registry;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;

/**
 * A schema as a registry stores it.
 *
 * @param type {@code AVRO}, {@code JSON} or {@code PROTOBUF}
 */
public record SchemaText(String type, String schema, List<Reference> references) {
  /** Another schema, which this one knows by a name. */
  public record Reference(String name, String subject, int version) {}

  static SchemaText of(JsonNode answer) {
    List<Reference> references = new ArrayList<>();
    for (JsonNode each : answer.path("references")) {
      references.add(
          new Reference(
              each.path("name").asText(),
              each.path("subject").asText(),
              each.path("version").asInt()));
    }
    return new SchemaText(
        answer.path("schemaType").asText("AVRO"), answer.path("schema").asText(), references);
  }

  ObjectNode toJson() {
    ObjectNode json =
        JsonNodeFactory.instance.objectNode().put("schema", schema).put("schemaType", type);
    ArrayNode list = json.putArray("references");
    references.forEach(
        each ->
            list.addObject()
                .put("name", each.name)
                .put("subject", each.subject)
                .put("version", each.version));
    return json;
  }
}
