package dev.multitap.envelope;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonToken;
import dev.multitap.envelope.FieldTree.Node;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.util.Utf8;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** Parses Avro into generic records, and takes the wanted fields from them. */
final class AvroScan extends FieldScan {
  /** A private instance, since an application may have added conversions to Avro's shared one. */
  static final GenericData PLAIN = new GenericData();

  private static final Map<String, ChronoUnit> FINE_UNITS =
      Map.of("timestamp-micros", ChronoUnit.MICROS, "timestamp-nanos", ChronoUnit.NANOS);

  private final @Nullable Object[] data;

  /** The arguments after the tree are those of {@link AvroParser#parse}. */
  AvroScan(
      FieldTree tree, Schema schema, Map<String, Schema> recordTypes, byte[] value, int start) {
    super(tree);
    data = new Object[tree.size()];
    try {
      note(tree.root, schema, AvroParser.parse(schema, recordTypes, value, start));
    } catch (IOException e) {
      problem = e.getMessage();
    }
  }

  /** What Avro has read at a wanted place. */
  @Nullable Object datumAt(Node node) {
    return data[node.number()];
  }

  private void note(Node node, Schema declared, @Nullable Object datum) throws IOException {
    Schema type =
        declared.isUnion()
            ? declared.getTypes().get(PLAIN.resolveUnion(declared, datum))
            : declared;
    data[node.number()] = datum;
    found[node.number()] =
        new Found(tokenOf(type), datum == null ? null : textOf(type, datum), 0, 0, false);
    for (Map.Entry<String, Node> child : node.children().entrySet()) {
      noteMember(child.getValue(), child.getKey(), type, datum);
    }
  }

  private void noteMember(Node node, String name, Schema type, @Nullable Object container)
      throws IOException {
    if (container instanceof GenericRecord record && record.hasField(name)) {
      note(node, record.getSchema().getField(name).schema(), record.get(name));
    } else if (container instanceof Map<?, ?> map && map.containsKey(new Utf8(name))) {
      note(node, type.getValueType(), map.get(new Utf8(name)));
    } else if (container instanceof List<?> items) {
      int index = NumberUtils.toInt(name, -1);
      if (index >= 0 && index < items.size()) {
        note(node, type.getElementType(), items.get(index));
      }
    }
  }

  private static JsonToken tokenOf(Schema type) {
    return switch (type.getType()) {
      case NULL -> JsonToken.VALUE_NULL;
      case STRING, ENUM -> JsonToken.VALUE_STRING;
      case RECORD, MAP -> JsonToken.START_OBJECT;
      case ARRAY -> JsonToken.START_ARRAY;
      default -> JsonToken.VALUE_EMBEDDED_OBJECT;
    };
  }

  private static @Nullable String textOf(Schema type, Object datum) throws IOException {
    return switch (type.getType()) {
      case RECORD, MAP, ARRAY, BYTES, FIXED -> null;
      case STRING -> strictly((Utf8) datum);
      case LONG -> {
        // A timestamp is given as a date, since its number does not show its unit.
        ChronoUnit unit = FINE_UNITS.get(String.valueOf(type.getProp("logicalType")));
        yield (unit == null ? datum : Instant.EPOCH.plus((Long) datum, unit)).toString();
      }
      default ->
          datum instanceof Double number && Double.isFinite(number)
              ? BigDecimal.valueOf(number).toPlainString()
              : datum.toString();
    };
  }

  /** Java would put a replacement character in the place of bytes that are not UTF-8. */
  private static String strictly(Utf8 string) throws IOException {
    String text = string.toString();
    ByteBuffer bytes = ByteBuffer.wrap(string.getBytes(), 0, string.getByteLength());
    if (text.indexOf('\uFFFD') >= 0 && !UTF_8.encode(text).equals(bytes)) {
      throw new IOException("is damaged Avro (a string is not UTF-8)");
    }
    return text;
  }
}
