package dev.multitap.envelope;

import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.util.Utf8;
import org.jspecify.annotations.Nullable;

/**
 * Builds Avro's generic data from what Avro's decoder reads of one value. Strings keep their bytes
 * and maps their order, so that the data can be written again.
 *
 * <p>{@code GenericDatumReader} cannot do this job. It fails on sound values of some recursive
 * schemas, and on arrays of records that gain a field. Nor does it limit how deep a value nests.
 */
final class AvroParser {
  /**
   * Records and nulls take no bytes of their own, so a few bytes could declare an array of millions
   * of them. A value may hold this many such items, plus one for each of its bytes.
   */
  private static final int FREE_ITEMS = 100_000;

  private final BinaryDecoder in;
  private final Map<String, Schema> recordTypes;
  private int freeItemsLeft;

  private AvroParser(BinaryDecoder in, Map<String, Schema> recordTypes) {
    this.in = in;
    this.recordTypes = recordTypes;
    this.freeItemsLeft = FREE_ITEMS + in.remainingBytes();
  }

  /**
   * Reads a value from an offset to its end.
   *
   * @param recordTypes by full name, the types to give to records in place of the schema's own.
   *     They may have more fields at the end, which stay null.
   * @throws IOException with a message that completes "The value ..."
   */
  static @Nullable Object parse(
      Schema schema, Map<String, Schema> recordTypes, byte[] value, int start) throws IOException {
    BinaryDecoder in = DecoderFactory.get().binaryDecoder(value, start, value.length - start, null);
    Object datum;
    try {
      datum = new AvroParser(in, recordTypes).read(schema, 0);
    } catch (EOFException e) {
      throw new IOException("is Avro that is cut short", e);
    } catch (IOException | AvroRuntimeException | UnsupportedOperationException e) {
      throw new IOException("is damaged Avro (" + e.getMessage() + ")", e);
    }
    if (!in.isEnd()) {
      throw new IOException("goes on after the end of its Avro schema");
    }
    return datum;
  }

  private @Nullable Object read(Schema declared, int depth) throws IOException {
    if (depth > FieldScan.MAX_DEPTH) {
      throw new IOException("it nests more than " + FieldScan.MAX_DEPTH + " levels deep");
    }
    int before = in.remainingBytes();
    Object datum = build(declared.isUnion() ? choose(declared.getTypes()) : declared, depth + 1);
    boolean isFree = datum instanceof GenericData.Record || in.remainingBytes() == before;
    if (isFree && --freeItemsLeft < 0) {
      throw new IOException("it claims too many items");
    }
    return datum;
  }

  private @Nullable Object build(Schema type, int depth) throws IOException {
    return switch (type.getType()) {
      case RECORD -> readRecord(type, depth);
      case ARRAY -> readArray(type.getElementType(), depth);
      case MAP -> readMap(type.getValueType(), depth);
      case ENUM -> new GenericData.EnumSymbol(type, choose(type.getEnumSymbols()));
      case FIXED -> readFixed(type);
      case STRING -> in.readString(null);
      case BYTES -> in.readBytes(null);
      case INT -> in.readInt();
      case LONG -> in.readLong();
      case FLOAT -> in.readFloat();
      case DOUBLE -> in.readDouble();
      case BOOLEAN -> in.readBoolean();
      case NULL, UNION -> null;
    };
  }

  private GenericData.Record readRecord(Schema type, int depth) throws IOException {
    GenericData.Record record =
        new GenericData.Record(recordTypes.getOrDefault(type.getFullName(), type));
    for (Schema.Field field : type.getFields()) {
      record.put(field.pos(), read(field.schema(), depth));
    }
    return record;
  }

  private List<@Nullable Object> readArray(Schema itemType, int depth) throws IOException {
    List<@Nullable Object> items = new ArrayList<>();
    for (long block = in.readArrayStart(); block > 0; block = in.arrayNext()) {
      for (long i = 0; i < block; i++) {
        items.add(read(itemType, depth));
      }
    }
    return items;
  }

  private Map<Utf8, @Nullable Object> readMap(Schema valueType, int depth) throws IOException {
    Map<Utf8, @Nullable Object> map = new LinkedHashMap<>();
    for (long block = in.readMapStart(); block > 0; block = in.mapNext()) {
      for (long i = 0; i < block; i++) {
        map.put(in.readString(null), read(valueType, depth));
      }
    }
    return map;
  }

  private GenericData.Fixed readFixed(Schema type) throws IOException {
    if (type.getFixedSize() > in.remainingBytes()) {
      throw new EOFException();
    }
    GenericData.Fixed fixed = new GenericData.Fixed(type);
    in.readFixed(fixed.bytes());
    return fixed;
  }

  private <T> T choose(List<T> choices) throws IOException {
    int index = in.readInt();
    if (index < 0 || index >= choices.size()) {
      throw new IOException("it picks a branch or a symbol that its schema lacks");
    }
    return choices.get(index);
  }
}
