package dev.multitap.envelope;

import java.io.EOFException;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.Decoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.ResolvingDecoder;
import org.jspecify.annotations.Nullable;

/**
 * Avro's generic reader for one value, with limits on what a damaged value can cost. What it reads
 * can be written again with no change: strings keep their bytes, and maps their order.
 */
final class AvroParser extends GenericDatumReader<@Nullable Object> {
  /** It converts no logical types. Avro's fast reader would pass by the limits of this class. */
  static final GenericData PLAIN = new GenericData().setFastReaderEnabled(false);

  /** Some items take no bytes, so a short value could claim millions of them. */
  private static final int FREE_ITEMS = 100_000;

  private static final int ITEMS_EACH_BYTE = 4;

  private final Map<String, Schema> recordTypes;
  private long itemsLeft;
  private int depth;

  private AvroParser(Schema schema, Map<String, Schema> recordTypes, int length) {
    super(schema, schema, PLAIN);
    this.recordTypes = recordTypes;
    this.itemsLeft = FREE_ITEMS + (long) ITEMS_EACH_BYTE * length;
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
      datum = new AvroParser(schema, recordTypes, value.length).read(null, in);
    } catch (EOFException e) {
      throw new IOException("is Avro that is cut short", e);
    } catch (IOException | AvroRuntimeException | UnsupportedOperationException e) {
      throw new IOException("is damaged Avro (" + e.getMessage() + ")", e);
    } catch (StackOverflowError e) {
      throw new IOException("has an Avro schema with a record that always holds itself", e);
    }
    if (!in.isEnd()) {
      throw new IOException("goes on after the end of its Avro schema");
    }
    return datum;
  }

  @Override
  protected @Nullable Object readWithoutConversion(
      @Nullable Object old, Schema type, ResolvingDecoder in) throws IOException {
    if (type.isUnion()) {
      return super.readWithoutConversion(old, type, in);
    } else if (--itemsLeft < 0) {
      throw new IOException("it claims too many items");
    } else if (depth > FieldScan.MAX_DEPTH) {
      throw new IOException("it nests more than " + FieldScan.MAX_DEPTH + " levels deep");
    }
    depth++;
    Object datum = super.readWithoutConversion(old, type, in);
    depth--;
    return datum;
  }

  /**
   * Avro's own way to add a field is a reader's schema. But it then takes the items of an array to
   * be that much longer, and finds a sound value cut short.
   */
  @Override
  protected Object readRecord(@Nullable Object old, Schema type, ResolvingDecoder in)
      throws IOException {
    GenericRecord record =
        new GenericData.Record(recordTypes.getOrDefault(type.getFullName(), type));
    for (Schema.Field field : in.readFieldOrder()) {
      record.put(field.pos(), read(null, field.schema(), in));
    }
    return record;
  }

  @Override
  protected Object readFixed(@Nullable Object old, Schema type, Decoder in) throws IOException {
    if (type.getFixedSize() > in.remainingBytes()) {
      throw new EOFException();
    }
    return super.readFixed(old, type, in);
  }

  @Override
  protected Object readString(@Nullable Object old, Schema type, Decoder in) throws IOException {
    return in.readString(null);
  }

  @Override
  protected Object newMap(@Nullable Object old, int size) {
    return new LinkedHashMap<>();
  }
}
