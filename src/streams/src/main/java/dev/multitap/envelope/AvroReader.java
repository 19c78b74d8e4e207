package dev.multitap.envelope;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.multitap.envelope.Fields.NoPlaceForText;
import dev.multitap.envelope.Format.HeaderLookup;
import dev.multitap.registry.SchemaText;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.DatumWriter;
import org.apache.avro.io.EncoderFactory;
import org.apache.avro.util.Utf8;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Avro of one schema. A value is read into the output's schema, given its text, and written. */
final class AvroReader implements SchemaReader {
  private final Fields fields;
  private final SchemaText source;
  private final Schema schema;

  /** The types of record that may hold the text, and that gain a field for it. */
  private final Set<Schema> growing = Collections.newSetFromMap(new IdentityHashMap<>());

  private final SchemaText extended;
  private final Map<String, Schema> outputTypes;
  private final DatumWriter<@Nullable Object> datumWriter;

  /** Throws an IllegalArgumentException that says why, if the schema is faulty. */
  AvroReader(Fields fields, SchemaText source, Collection<String> references) {
    this.fields = fields;
    this.source = source;
    this.schema = parse(newParser(), source.schema(), references);
    if (!fields.textSteps.isEmpty()) {
      findGrowing(schema, fields.textSteps);
    }
    this.extended = growing.isEmpty() ? source : extend();
    Schema.Parser parser = newParser();
    boolean standsAlone = !growing.isEmpty() && extended.references().isEmpty();
    Schema output = parse(parser, extended.schema(), standsAlone ? List.of() : references);
    this.outputTypes = parser.getTypes();
    this.datumWriter = new GenericDatumWriter<>(output, AvroScan.PLAIN);
  }

  /** The registry has accepted these schemas, and neither names nor defaults matter to a reader. */
  private static Schema.Parser newParser() {
    return new Schema.Parser(NameValidator.NO_VALIDATION).setValidateDefaults(false);
  }

  private static Schema parse(Schema.Parser parser, String schema, Collection<String> references) {
    try {
      references.forEach(parser::parse);
      return parser.parse(schema);
    } catch (RuntimeException e) {
      throw new IllegalArgumentException("it is not valid Avro", e);
    }
  }

  private void findGrowing(Schema type, List<String> steps) {
    List<String> rest = steps.subList(1, steps.size());
    if (type.isUnion()) {
      type.getTypes().forEach(branch -> findGrowing(branch, steps));
    } else if (type.getType() == Schema.Type.RECORD) {
      Schema.Field field = type.getField(steps.get(0));
      if (field == null && rest.isEmpty()) {
        growing.add(type);
      } else if (field != null && !rest.isEmpty()) {
        findGrowing(field.schema(), rest);
      }
    } else if (!rest.isEmpty()
        && (type.getType() == Schema.Type.ARRAY || type.getType() == Schema.Type.MAP)) {
      findGrowing(
          type.getType() == Schema.Type.MAP ? type.getValueType() : type.getElementType(), rest);
    }
  }

  @Override
  public SchemaText output() {
    return extended;
  }

  @Override
  public Envelope open(byte[] value, Frame frame, HeaderLookup headers) {
    AvroScan scan = new AvroScan(fields.tree, schema, outputTypes, value, frame.start());
    byte[] encoding = frame.isApicuriosHeader() ? headers.last("apicurio.value.encoding") : null;
    if (encoding != null && new String(encoding, UTF_8).equals("JSON")) {
      scan.problem = "is Avro in its JSON encoding, and not the binary one";
    }
    return fields.open(
        scan, isString -> isString ? replacer(value, frame) : inserter(value, frame, scan));
  }

  @Override
  public byte[] withoutText(byte[] value, Frame frame) {
    try {
      return write(value, frame, AvroParser.parse(schema, outputTypes, value, frame.start()));
    } catch (IOException damaged) {
      return value.clone();
    }
  }

  /** For a value that is only a string of keys. */
  private UnaryOperator<byte[]> replacer(byte[] value, Frame frame) throws NoPlaceForText {
    requireString(schema);
    return text -> write(value, frame, new Utf8(text));
  }

  private UnaryOperator<byte[]> inserter(byte[] value, Frame frame, AvroScan scan)
      throws NoPlaceForText {
    if (!(scan.datumAt(fields.textParent()) instanceof GenericRecord parent)) {
      throw NoPlaceForText.noParent();
    }
    if (!scan.isFree(fields.textNode())) {
      throw NoPlaceForText.taken();
    }
    Schema.Field field = parent.getSchema().getField(fields.textName());
    requireString(field.schema());
    return text -> {
      parent.put(field.pos(), new Utf8(text));
      return write(value, frame, scan.datumAt(fields.root));
    };
  }

  private static void requireString(Schema type) throws NoPlaceForText {
    if (type.isUnion()
        ? type.getIndexNamed("string") == null
        : type.getType() != Schema.Type.STRING) {
      throw NoPlaceForText.taken();
    }
  }

  /** Writes a datum after the frame that a value starts with. */
  private byte[] write(byte[] value, Frame frame, @Nullable Object datum) {
    ByteArrayOutputStream out = new ByteArrayOutputStream(2 * value.length);
    out.write(value, 0, frame.start());
    try {
      datumWriter.write(datum, EncoderFactory.get().directBinaryEncoder(out, null));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toByteArray();
  }

  /**
   * Adds the text's field to the schema. A referenced schema cannot be changed, so if one defines a
   * record that needs the field, the result is a full copy with no references.
   */
  private SchemaText extend() {
    JsonNode own = JsonTrees.parse(source.schema());
    if (addText(own, "") == growing.size()) {
      return source.with(own.toString(), source.references());
    }
    JsonNode whole = JsonTrees.parse(schema.toString());
    addText(whole, "");
    return source.with(whole.toString(), List.of());
  }

  /** Adds the text's field to each growing record defined within this type, and counts them. */
  private int addText(JsonNode type, String outerSpace) {
    int count = 0;
    String space = outerSpace;
    if (type.path("fields") instanceof ArrayNode list) {
      String name = type.path("name").asText();
      space =
          name.contains(".")
              ? StringUtils.substringBeforeLast(name, ".")
              : type.path("namespace").asText(outerSpace);
      String fullName = name.contains(".") || space.isEmpty() ? name : space + "." + name;
      if (growing.stream().anyMatch(record -> record.getFullName().equals(fullName))) {
        ObjectNode field = list.addObject().put("name", fields.textName());
        field.putArray("type").add("null").add("string");
        field.putNull("default");
        count++;
      }
    }
    for (JsonNode inner :
        type.isArray()
            ? type
            : Stream.of("fields", "type", "items", "values")
                .flatMap(name -> type.optional(name).stream())
                .toList()) {
      count += addText(inner, space);
    }
    return count;
  }

  @Override
  public byte @Nullable [] asJson(byte[] value, Frame frame, HeaderLookup headers) {
    try {
      Object datum = AvroParser.parse(schema, Map.of(), value, frame.start());
      return AvroScan.PLAIN.toString(datum).getBytes(UTF_8);
    } catch (IOException e) {
      return null;
    }
  }
}
