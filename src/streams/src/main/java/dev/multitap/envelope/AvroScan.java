package dev.multitap.envelope;

import com.fasterxml.jackson.core.JsonToken;
import dev.multitap.envelope.FieldTree.Node;
import java.io.EOFException;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.avro.Schema;
import org.apache.avro.io.BinaryData;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.jspecify.annotations.Nullable;

/**
 * Scans Avro's binary form. No length that the value claims is trusted, and nothing is allocated
 * for the fields that it passes over.
 */
final class AvroScan extends FieldScan {
  /** Some items take no bytes, so a short value could claim billions of them. */
  private static final int FREE_STEPS = 100_000;

  private static final int STEPS_EACH_BYTE = 4;
  private static final byte[] NULL_BRANCH = encode(0);

  private static final Map<String, ChronoUnit> FINE_UNITS =
      Map.of("timestamp-micros", ChronoUnit.MICROS, "timestamp-nanos", ChronoUnit.NANOS);

  /** The bytes to put in the place of those from one offset up to another. */
  record Edit(int start, int end, byte[] bytes) {}

  /**
   * What the value needs, in order, once some types of record have gained a last field: a null at
   * the end of each such record, and blocks without the size in bytes that some state.
   */
  final List<Edit> edits = new ArrayList<>();

  /** What was found at a wanted place, and how many of the edits come before its end. */
  record Place(Schema type, int edits) {}

  final @Nullable Place[] places;

  private final byte[] value;

  private final BinaryDecoder in;
  private final Set<Schema> growing;
  private long steps;

  /** Scans a value from an offset on. */
  AvroScan(FieldTree tree, Schema schema, byte[] value, int start, Set<Schema> growing) {
    super(tree);
    this.places = new Place[tree.size()];
    this.value = value;

    this.in = DecoderFactory.get().binaryDecoder(value, start, value.length - start, null);
    this.growing = growing;
    this.steps = FREE_STEPS + (long) STEPS_EACH_BYTE * value.length;
    try {
      read(schema, tree.root, 0);
      problem = in.isEnd() ? null : "goes on after the end of its Avro schema";
    } catch (EOFException e) {
      problem = "is Avro that is cut short";
    } catch (IOException e) {
      problem = "is damaged Avro (" + e.getMessage() + ")";
    }
  }

  private int position() {
    return value.length - in.remainingBytes();
  }

  private void read(Schema declared, @Nullable Node node, int depth) throws IOException {
    if (--steps < 0 || depth > MAX_DEPTH) {
      throw new IOException(
          steps < 0
              ? "it claims too many items"
              : "it nests more than " + MAX_DEPTH + " levels deep");
    }
    int start = position();
    Schema schema = declared.isUnion() ? choose(declared.getTypes()) : declared;
    String text = null;
    switch (schema.getType()) {
      case RECORD -> {
        for (Schema.Field field : schema.getFields()) {
          read(field.schema(), child(node, field.name()), depth + 1);
        }
        if (growing.contains(schema)) {
          edits.add(new Edit(position(), position(), NULL_BRANCH));
        }
      }
      case ARRAY, MAP -> readBlocks(schema, node, depth + 1);
      default -> text = readScalar(schema, node != null);
    }
    if (node != null) {
      found[node.number()] = new Found(tokenOf(schema), text, start, position(), false);
      places[node.number()] = new Place(schema, edits.size());
    }
  }

  private void readBlocks(Schema schema, @Nullable Node node, int depth) throws IOException {
    boolean isMap = schema.getType() == Schema.Type.MAP;
    int index = 0;
    for (long count = readCount(); count != 0; count = readCount()) {
      for (; count > 0; count--, index++) {
        String name =
            isMap ? readString(node != null) : node == null ? null : Integer.toString(index);
        read(isMap ? schema.getValueType() : schema.getElementType(), child(node, name), depth);
      }
    }
  }

  private long readCount() throws IOException {
    int start = position();
    long count = in.readLong();
    if (count < 0) {
      count = -Math.max(count, -Long.MAX_VALUE);
      in.readLong();
      edits.add(new Edit(start, position(), encode(count)));
    }
    return count;
  }

  private @Nullable String readScalar(Schema schema, boolean wanted) throws IOException {
    Object scalar =
        switch (schema.getType()) {
          case STRING -> readString(wanted);
          case BYTES -> skip(in.readLong());
          case FIXED -> skip(schema.getFixedSize());
          case ENUM -> choose(schema.getEnumSymbols());
          case INT -> in.readInt();
          case LONG -> in.readLong();
          case FLOAT -> in.readFloat();
          case DOUBLE -> in.readDouble();
          case BOOLEAN -> in.readBoolean();
          default -> null;
        };
    return wanted && scalar != null ? asText(schema, scalar) : null;
  }

  /** A timestamp is given as a date, since its number does not show its unit. */
  private static String asText(Schema schema, Object scalar) {
    if (scalar instanceof Long count) {
      ChronoUnit unit = FINE_UNITS.get(String.valueOf(schema.getProp("logicalType")));
      return unit == null ? count.toString() : Instant.EPOCH.plus(count, unit).toString();
    }
    return scalar instanceof Double seconds && Double.isFinite(seconds)
        ? BigDecimal.valueOf(seconds).toPlainString()
        : scalar.toString();
  }

  private @Nullable String readString(boolean wanted) throws IOException {
    long length = in.readLong();
    int start = position();
    skip(length);
    return wanted ? strictUtf8(value, start, (int) length) : null;
  }

  /** Gives null, because bytes have no text. */
  private @Nullable Object skip(long length) throws IOException {
    if (length < 0 || length > in.remainingBytes()) {
      throw new EOFException();
    }
    in.skipFixed((int) length);
    return null;
  }

  private <T> T choose(List<T> choices) throws IOException {
    int index = in.readInt();
    if (index < 0 || index >= choices.size()) {
      throw new IOException("it picks a branch or a symbol that its schema lacks");
    }
    return choices.get(index);
  }

  private static JsonToken tokenOf(Schema schema) {
    return switch (schema.getType()) {
      case NULL -> JsonToken.VALUE_NULL;
      case STRING, ENUM -> JsonToken.VALUE_STRING;
      case RECORD, MAP -> JsonToken.START_OBJECT;
      case ARRAY -> JsonToken.START_ARRAY;
      default -> JsonToken.VALUE_EMBEDDED_OBJECT;
    };
  }

  /** A number as Avro writes it. */
  static byte[] encode(long number) {
    byte[] bytes = new byte[Long.BYTES + 2];
    return Arrays.copyOf(bytes, BinaryData.encodeLong(number, bytes, 0));
  }
}
