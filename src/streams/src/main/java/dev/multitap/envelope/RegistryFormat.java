package dev.multitap.envelope;

import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.multitap.registry.OutputSubject;
import dev.multitap.registry.Registry;
import dev.multitap.registry.SchemaId;
import dev.multitap.registry.SchemaText;
import dev.multitap.registry.TryAgainException;
import dev.multitap.text.Quotes;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Avro, JSON or Protobuf with the id of its schema in a registry. Whatever needs a schema that is
 * not cached may throw a {@link TryAgainException}.
 */
public final class RegistryFormat implements Format {
  private static final int CACHED_SCHEMAS = 1000;
  private static final int CACHED_FAULTS = 10_000;

  /** An id that was unknown is asked for again after this time. */
  private static final Duration FAULTS_LAST = Duration.ofMinutes(1);

  /** A schema of the input, and once it is needed, the id of its output. */
  private static final class Known {
    final SchemaText source;
    final SchemaReader reader;
    volatile @Nullable SchemaId outputId;

    Known(SchemaText source, SchemaReader reader) {
      this.source = source;
      this.reader = reader;
    }
  }

  private final Fields fields;
  private final Registry registry;
  private final OutputSubject subject;
  private final SchemaId.@Nullable Kind givenKind;
  private final Cache<SchemaId, Known> schemas = cache(CACHED_SCHEMAS).build();
  private final Cache<SchemaId, String> faults =
      cache(CACHED_FAULTS).expireAfterWrite(FAULTS_LAST).build();

  /** {@code givenKind} is the kind of id that values start with, or null to judge by its length. */
  public RegistryFormat(
      FormatSpec spec,
      Registry registry,
      OutputSubject subject,
      SchemaId.@Nullable Kind givenKind) {
    this.fields = new Fields(spec, null);
    this.registry = registry;
    this.subject = subject;
    this.givenKind = givenKind;
  }

  private static Caffeine<Object, Object> cache(int size) {
    return Caffeine.newBuilder().executor(Runnable::run).maximumSize(size);
  }

  @Override
  public Envelope open(byte[] value, HeaderLookup headers) {
    Frame frame = Frame.of(value, headers, givenKind);
    if (frame == null) {
      return new Envelope.Faulty(
          "The value is not in a schema registry's frame, with an id at its start or in a header.",
          Labels.NONE);
    }
    Known known = find(frame.id());
    if (known == null) {
      return new Envelope.Faulty(
          "The schema "
              + frame.id()
              + " cannot be used: "
              + requireNonNullElse(faults.getIfPresent(frame.id()), "try again")
              + ".",
          Labels.NONE);
    }
    Envelope envelope = known.reader.open(value, frame, headers);
    return envelope instanceof Envelope.Opened opened && !fields.textSteps.isEmpty()
        ? new Envelope.Opened(
            opened.role(),
            opened.keys(),
            opened.labels(),
            text -> reframe(opened.withText(text), frame, known))
        : envelope;
  }

  @Override
  public byte[] withoutText(byte[] value, HeaderLookup headers) {
    Frame frame = Frame.of(value, headers, givenKind);
    Known known = frame == null ? null : find(frame.id());
    return frame == null || known == null
        ? value
        : reframe(known.reader.withoutText(value, frame), frame, known);
  }

  @Override
  public Map<String, byte[]> changedHeaders(byte[] value, HeaderLookup headers) {
    Frame frame = Frame.of(value, headers, givenKind);
    Known known = frame == null || frame.header() == null ? null : find(frame.id());
    return frame == null || frame.header() == null || known == null
        ? Map.of()
        : Map.of(frame.header(), frame.put(outputId(frame, known), frame.carrier().clone()));
  }

  @Override
  public boolean prepare(byte[] value, HeaderLookup headers) {
    Frame frame = Frame.of(value, headers, givenKind);
    long before = registry.requests();
    Known known = frame == null ? null : find(frame.id());
    // Wait for a sound value, so that no output schema is registered just for dead letters.
    if (frame != null
        && known != null
        && known.outputId == null
        && !fields.textSteps.isEmpty()
        && !(known.reader.open(value, frame, headers) instanceof Envelope.Faulty)) {
      outputId(frame, known);
    }
    return registry.requests() > before;
  }

  @Override
  public byte @Nullable [] asJson(byte[] value, HeaderLookup headers) {
    Frame frame = Frame.of(value, headers, givenKind);
    Known known = frame == null ? null : find(frame.id());
    return frame == null || known == null ? null : known.reader.asJson(value, frame, headers);
  }

  private byte[] reframe(byte[] output, Frame frame, Known known) {
    return frame.header() == null ? frame.put(outputId(frame, known), output) : output;
  }

  private SchemaId outputId(Frame frame, Known known) {
    SchemaId id = known.outputId;
    if (id == null) {
      id =
          subject.idFor(
              frame.id(),
              known.source,
              schema -> (schema.equals(known.source) ? known.reader : readerOf(schema)).output());
      known.outputId = id;
    }
    return id;
  }

  /** Gives null if the schema cannot be used, and notes why among the faults. */
  private @Nullable Known find(SchemaId id) {
    Known known = schemas.getIfPresent(id);
    if (known == null && faults.getIfPresent(id) == null) {
      try {
        SchemaText schema =
            subject
                .find(id)
                .orElseThrow(
                    () ->
                        new IllegalArgumentException(
                            "the registry has no such id; check that the producer uses the same"
                                + " registry"));
        known = new Known(schema, readerOf(schema));
        schemas.put(id, known);
      } catch (IllegalArgumentException e) {
        faults.put(id, String.valueOf(e.getMessage()));
      }
    }
    return known;
  }

  /** Throws an IllegalArgumentException that says why, if the schema is faulty. */
  private SchemaReader readerOf(SchemaText schema) {
    if (schema.encrypts() && !fields.textSteps.isEmpty()) {
      throw new IllegalArgumentException(
          "its rules encrypt with data keys that belong to its subject, so no consumer could"
              + " decrypt the output; decrypt the values first, or decode them in a connector with"
              + " the transformation");
    }
    return switch (schema.type()) {
      case "AVRO" -> new AvroReader(fields, schema, registry.referencesOf(schema).values());
      case "JSON" -> new JsonSchemaReader(fields, schema, registry.referencesOf(schema));
      case "PROTOBUF" -> new ProtobufReader(fields, schema, registry.referencesOf(schema));
      default ->
          throw new IllegalArgumentException(
              "it is " + Quotes.of(schema.type()) + ", and not Avro, JSON Schema or Protobuf");
    };
  }
}
