package dev.multitap.envelope;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.multitap.envelope.AvroScan.Edit;
import dev.multitap.envelope.Fields.Unfit;
import dev.multitap.registry.SchemaText;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Avro of one schema. The text is spliced into the value's own bytes, so every other field survives
 * exactly.
 */
final class AvroReader implements SchemaReader {
  private static final GenericData PLAIN = new GenericData().setFastReaderEnabled(false);
  private static final byte[] NOTHING = {};

  private final Fields fields;
  private final SchemaText source;
  private final Schema schema;

  /** The output's schema, by the name of the record that gains the field. */
  private final Map<String, SchemaText> extended = new ConcurrentHashMap<>();

  /** Throws an IllegalArgumentException with a clause, if the schema is faulty. */
  AvroReader(Fields fields, SchemaText source, Collection<String> references) {
    this.fields = fields;
    this.source = source;
    // The registry has accepted these schemas, and neither names nor defaults matter to a reader.
    Schema.Parser parser =
        new Schema.Parser(NameValidator.NO_VALIDATION).setValidateDefaults(false);
    try {
      references.forEach(parser::parse);
      this.schema = parser.parse(source.schema());
    } catch (RuntimeException e) {
      throw new IllegalArgumentException("it is not valid Avro", e);
    }
  }

  @Override
  public Envelope open(byte[] value, Function<SchemaText, byte[]> frames) {
    AvroScan scan = scan(value);
    return fields.open(scan, isString -> sealer(value, scan, isString, frames));
  }

  private AvroScan scan(byte[] value) {
    return new AvroScan(fields.tree, schema, value, FRAME_BYTES, null);
  }

  private UnaryOperator<byte[]> sealer(
      byte[] value, AvroScan scan, boolean isString, Function<SchemaText, byte[]> frames)
      throws Unfit {
    if (isString) {
      byte[] branch = branchOfString(schema);
      return text ->
          splice(
              frames.apply(source),
              value,
              List.of(new Edit(FRAME_BYTES, value.length, string(branch, text))));
    }
    Schema parent = scan.types[fields.textParent().number()];
    if (parent == null || parent.getType() != Schema.Type.RECORD) {
      throw Unfit.noParent();
    }
    Schema.Field declared = parent.getField(fields.textName());
    if (declared == null) {
      return text ->
          splice(
              frames.apply(extended.computeIfAbsent(parent.getFullName(), this::withTextIn)),
              value,
              rescan(
                  value,
                  new AvroScan.Change(
                      fields.textParent(), parent, string(AvroScan.encode(1), text))));
    }
    if (!scan.is(fields.textNode(), JsonToken.VALUE_NULL)) {
      throw Unfit.taken();
    }
    byte[] branch = branchOfString(declared.schema());
    return text ->
        splice(
            frames.apply(source),
            value,
            rescan(value, new AvroScan.Change(fields.textNode(), null, string(branch, text))));
  }

  private List<Edit> rescan(byte[] value, AvroScan.Change change) {
    return new AvroScan(fields.tree, schema, value, FRAME_BYTES, change).edits;
  }

  private static byte[] string(byte[] branch, byte[] text) {
    return Splices.replace(text, 0, 0, branch, AvroScan.encode(text.length));
  }

  /** What goes before a string in a place of this type. */
  private static byte[] branchOfString(Schema type) throws Unfit {
    Integer branch = type.isUnion() ? type.getIndexNamed("string") : null;
    if (branch == null && type.getType() != Schema.Type.STRING) {
      throw Unfit.taken();
    }
    return branch == null ? NOTHING : AvroScan.encode(branch);
  }

  private static byte[] splice(byte[] frame, byte[] value, List<Edit> edits) {
    int length = value.length;
    for (Edit edit : edits) {
      length += edit.bytes().length - (edit.end() - edit.start());
    }
    ByteBuffer out = ByteBuffer.allocate(length).put(frame);
    int copied = FRAME_BYTES;
    for (Edit edit : edits) {
      out.put(value, copied, edit.start() - copied).put(edit.bytes());
      copied = edit.end();
    }
    return out.put(value, copied, value.length - copied).array();
  }

  /**
   * A record that is defined in another schema can change only in a copy that needs no references.
   */
  private SchemaText withTextIn(String record) {
    JsonNode own = JsonTrees.parse(source.schema());
    if (addText(own, record, "")) {
      return new SchemaText(source.type(), own.toString(), source.references());
    }
    JsonNode whole = JsonTrees.parse(schema.toString());
    addText(whole, record, "");
    return new SchemaText(source.type(), whole.toString(), List.of());
  }

  /** Returns whether the record is defined within this type. */
  private boolean addText(JsonNode type, String record, String outerSpace) {
    List<JsonNode> within = new ArrayList<>();
    String space = outerSpace;
    if (type.path("fields") instanceof ArrayNode list) {
      String name = type.path("name").asText();
      space =
          name.contains(".")
              ? StringUtils.substringBeforeLast(name, ".")
              : type.path("namespace").asText(outerSpace);
      if (record.equals(name.contains(".") || space.isEmpty() ? name : space + "." + name)) {
        ObjectNode field = list.addObject().put("name", fields.textName());
        field.putArray("type").add("null").add("string");
        field.putNull("default");
        return true;
      }
      list.forEach(field -> within.add(field.path("type")));
    } else if (type.isArray()) {
      type.forEach(within::add);
    } else if (type.isObject()) {
      within.add(type.path(type.has("items") ? "items" : "values"));
    }
    String innerSpace = space;
    return within.stream().anyMatch(inner -> addText(inner, record, innerSpace));
  }

  @Override
  public byte @Nullable [] asJson(byte[] value) {
    if (scan(value).problem != null) {
      return null;
    }
    try {
      BinaryDecoder in =
          DecoderFactory.get().binaryDecoder(value, FRAME_BYTES, value.length - FRAME_BYTES, null);
      return PLAIN
          .toString(new GenericDatumReader<>(schema, schema, PLAIN).read(null, in))
          .getBytes(UTF_8);
    } catch (IOException | AvroRuntimeException e) {
      return null;
    }
  }
}
