package dev.multitap.envelope;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.multitap.registry.Registry;
import dev.multitap.registry.SchemaText;
import dev.multitap.text.Quotes;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A schema registry's frame: the byte 0 and a schema's id, before Avro or JSON. Whatever needs a
 * schema that is not cached may throw a {@link TryAgainException}.
 */
public final class RegistryFormat implements Format {
  private static final int CACHED_SCHEMAS = 1000;
  private static final int CACHED_FAULTS = 10_000;

  /** An id that was unknown is asked for again after this time. */
  private static final Duration FAULTS_LAST = Duration.ofMinutes(1);

  private static final String ID_HEADER = "__value_schema_id";
  private static final String APICURIO_HEADER = "apicurio.value.globalId";

  private final Fields fields;
  private final JsonFormat json;
  private final Registry registry;
  private final String subject;
  private final Cache<Integer, SchemaReader> readers = cache(CACHED_SCHEMAS).build();
  private final Cache<Integer, String> faults =
      cache(CACHED_FAULTS).expireAfterWrite(FAULTS_LAST).build();
  private final Cache<SchemaText, byte[]> frames = cache(CACHED_SCHEMAS).weakKeys().build();

  /** The ids for whose values all has been fetched and registered. */
  private final Cache<Integer, Boolean> prepared = cache(CACHED_SCHEMAS).build();

  /** The schemas of the values with their texts are registered under the topic's subject. */
  public RegistryFormat(FormatSpec spec, Registry registry, String outputTopic) {
    this.fields = new Fields(spec, null);
    this.json = new JsonFormat(spec, fields);
    this.registry = registry;
    this.subject = outputTopic + "-value";
  }

  private static Caffeine<Object, Object> cache(int size) {
    return Caffeine.newBuilder().executor(Runnable::run).maximumSize(size);
  }

  @Override
  public Envelope open(byte[] value, HeaderLookup headers) {
    if (headers.last(ID_HEADER) != null || headers.last(APICURIO_HEADER) != null) {
      return faulty(
          "The schema's id is in a header, which is not supported; have the producer put it before"
              + " the value.");
    }
    if (!isFramed(value)) {
      return faulty(
          value.length > 0 && value[0] == 1
              ? "The schema's id is a GUID, which is not supported; have the producer write ids of"
                  + " four bytes."
              : "The value is not in a schema registry's frame, which starts with the byte 0 and an"
                  + " id.");
    }
    int id = idOf(value);
    try {
      return reader(id).open(value, this::frameOf);
    } catch (UnusableSchema e) {
      return faulty("The schema " + id + " cannot be used: " + e.getMessage() + ".");
    }
  }

  @Override
  public boolean prepare(byte[] value, HeaderLookup headers) {
    if (!isFramed(value)
        || (prepared.getIfPresent(idOf(value)) != null
            && readers.getIfPresent(idOf(value)) != null)) {
      return false;
    }
    long before = registry.requests();
    if (open(value, headers) instanceof Envelope.Opened opened) {
      opened.seal(new byte[0]);
      prepared.put(idOf(value), true);
    }
    return registry.requests() > before;
  }

  @Override
  public byte @Nullable [] asJson(byte[] value) {
    try {
      return isFramed(value) ? reader(idOf(value)).asJson(value) : null;
    } catch (UnusableSchema e) {
      return null;
    }
  }

  private static boolean isFramed(byte[] value) {
    return value.length >= SchemaReader.FRAME_BYTES && value[0] == 0;
  }

  private static int idOf(byte[] value) {
    return ByteBuffer.wrap(value).getInt(1);
  }

  private SchemaReader reader(int id) throws UnusableSchema {
    SchemaReader reader = readers.getIfPresent(id);
    if (reader != null) {
      return reader;
    }
    String fault = faults.getIfPresent(id);
    if (fault == null) {
      try {
        reader = fetch(id);
        readers.put(id, reader);
        return reader;
      } catch (IllegalArgumentException e) {
        fault = String.valueOf(e.getMessage());
        faults.put(id, fault);
      }
    }
    throw new UnusableSchema(fault);
  }

  private SchemaReader fetch(int id) {
    SchemaText schema =
        (id < 0 ? Optional.<SchemaText>empty() : registry.byId(id))
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "the registry has no such id; check that the producer uses the same"
                            + " registry"));
    return switch (schema.type()) {
      case "AVRO" -> new AvroReader(fields, schema, registry.referencesOf(schema).values());
      case "JSON" -> new JsonSchemaReader(fields, json, schema, registry.referencesOf(schema));
      default ->
          throw new IllegalArgumentException(
              "it is "
                  + (schema.type().equals("PROTOBUF") ? "Protobuf" : Quotes.of(schema.type()))
                  + ", and only Avro and JSON Schema are supported");
    };
  }

  private byte[] frameOf(SchemaText schema) {
    return frames.get(
        schema,
        absent ->
            ByteBuffer.allocate(SchemaReader.FRAME_BYTES)
                .putInt(1, registry.idOf(subject, absent))
                .array());
  }

  private static Envelope faulty(String message) {
    return new Envelope.Faulty(message, Labels.NONE);
  }

  /** The message is a clause that says why. */
  private static final class UnusableSchema extends Exception {
    private static final long serialVersionUID = 1;

    UnusableSchema(String clause) {
      super(clause, null, false, false);
    }
  }
}
