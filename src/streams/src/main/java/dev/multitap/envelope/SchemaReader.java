package dev.multitap.envelope;

import dev.multitap.envelope.Format.HeaderLookup;
import dev.multitap.registry.SchemaText;
import org.jspecify.annotations.Nullable;

/** Reads the values of one schema. What it writes is a new array, with the frame that came in. */
sealed interface SchemaReader permits AvroReader, JsonSchemaReader, ProtobufReader {
  /** The schema with the field for the text. */
  SchemaText output();

  Envelope open(byte[] value, Frame frame, HeaderLookup headers);

  /** A sound value, in the output's schema but with no text. */
  default byte[] withoutText(byte[] value, Frame frame) {
    return value.clone();
  }

  /** Gives null if the value is damaged. */
  byte @Nullable [] asJson(byte[] value, Frame frame, HeaderLookup headers);
}
