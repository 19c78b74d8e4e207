package dev.multitap.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;

/** Avro's own generic reader and writer, around a registry's frame. */
public final class Avro {
  private static final GenericData DATA = new GenericData().setFastReaderEnabled(false);

  private Avro() {}

  public static Schema parse(String schema) {
    return new Schema.Parser().parse(schema.replace('\'', '"'));
  }

  public static GenericRecord record(Schema schema, Object... values) {
    GenericRecord record = new GenericData.Record(schema);
    IntStream.range(0, values.length).forEach(i -> record.put(i, values[i]));
    return record;
  }

  public static byte[] frame(int id, byte[] body) {
    return ByteBuffer.allocate(5 + body.length).put((byte) 0).putInt(id).put(body).array();
  }

  public static int idOf(byte[] value) {
    return ByteBuffer.wrap(value).getInt(1);
  }

  public static byte[] write(int id, Schema schema, Object datum) throws IOException {
    return write(id, schema, datum, false);
  }

  /** Blocks that are {@code sized} state their length in bytes. */
  public static byte[] write(int id, Schema schema, Object datum, boolean sized)
      throws IOException {
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    BinaryEncoder out =
        sized
            ? EncoderFactory.get().blockingBinaryEncoder(body, null)
            : EncoderFactory.get().binaryEncoder(body, null);
    new GenericDatumWriter<>(schema, DATA).write(datum, out);
    out.flush();
    return frame(id, body.toByteArray());
  }

  public static Object read(Schema writer, Schema reader, byte[] value) throws IOException {
    BinaryDecoder in = DecoderFactory.get().binaryDecoder(value, 5, value.length - 5, null);
    Object datum = new GenericDatumReader<>(writer, reader, DATA).read(null, in);
    assertThat(in.isEnd()).isTrue();
    return datum;
  }
}
