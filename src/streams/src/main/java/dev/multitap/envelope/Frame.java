package dev.multitap.envelope;

import static java.util.Objects.requireNonNullElse;

import dev.multitap.envelope.Format.HeaderLookup;
import dev.multitap.registry.SchemaId;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a record names its schema: at the start of its value, or in a header. The output's id takes
 * the same place.
 *
 * @param header the header's name, or null if the id is in the value
 * @param carrier the bytes of that header or value
 * @param idEnd where the id ends in them
 */
record Frame(SchemaId id, @Nullable String header, byte[] carrier, int idEnd) {
  private static final String CONFLUENT = "__value_schema_id";
  private static final String CONTENT_ID = "apicurio.value.contentId";
  private static final String GLOBAL_ID = "apicurio.value.globalId";
  private static final List<String> HEADERS = List.of(CONFLUENT, CONTENT_ID, GLOBAL_ID);

  /**
   * Gives null if the record is in no known frame.
   *
   * @param given the kind of id that follows the magic byte 0, if the settings name one. Otherwise
   *     an id of eight bytes is taken as {@code GLOBAL}, and one of four as {@code NUMBER}
   */
  static @Nullable Frame of(byte[] value, HeaderLookup headers, SchemaId.@Nullable Kind given) {
    for (String name : HEADERS) {
      byte[] bytes = headers.last(name);
      if (bytes != null && name.equals(CONFLUENT)) {
        return afterMagicByte(name, bytes, SchemaId.Kind.NUMBER);
      } else if (bytes != null) {
        SchemaId.Kind kind = name.equals(GLOBAL_ID) ? SchemaId.Kind.GLOBAL : SchemaId.Kind.NUMBER;
        return bytes.length == Long.BYTES
            ? new Frame(
                new SchemaId(kind, 0, ByteBuffer.wrap(bytes).getLong()), name, bytes, Long.BYTES)
            : null;
      }
    }
    return afterMagicByte(null, value, given);
  }

  private static @Nullable Frame afterMagicByte(
      @Nullable String header, byte[] bytes, SchemaId.@Nullable Kind given) {
    ByteBuffer in = ByteBuffer.wrap(bytes);
    int magic = bytes.length > Integer.BYTES ? in.get() : -1;
    SchemaId id;
    if (magic == 1 && in.remaining() >= 2 * Long.BYTES) {
      id = new SchemaId(SchemaId.Kind.GUID, in.getLong(), in.getLong());
    } else if (magic != 0) {
      return null;
    } else if (in.getInt(1) == 0 && in.remaining() >= Long.BYTES) {
      // Ids start at 1, so four zeros are the first half of a long one.
      id = new SchemaId(requireNonNullElse(given, SchemaId.Kind.GLOBAL), 0, in.getLong());
    } else {
      id = new SchemaId(requireNonNullElse(given, SchemaId.Kind.NUMBER), 0, in.getInt());
    }
    return new Frame(id, header, bytes, in.position());
  }

  /** Where the value goes on after its id. */
  int start() {
    return header == null ? idEnd : 0;
  }

  boolean isApicuriosHeader() {
    return header != null && !header.equals(CONFLUENT);
  }

  /** Puts another id of the same kind in this one's place, in a copy of the carrier. */
  byte[] put(SchemaId other, byte[] copy) {
    ByteBuffer out = ByteBuffer.wrap(copy);
    if (other.kind() == SchemaId.Kind.GUID) {
      out.putLong(1, other.high());
    }
    return idEnd < Long.BYTES
        ? out.putInt(1, (int) other.low()).array()
        : out.putLong(idEnd - Long.BYTES, other.low()).array();
  }
}
