package dev.multitap.envelope;

import dev.multitap.registry.SchemaText;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads what follows a registry's frame, for one schema. */
sealed interface SchemaReader permits AvroReader, JsonSchemaReader {
  int FRAME_BYTES = 1 + Integer.BYTES;

  /** The function gives the frame for an output's schema. It is called only to seal a text in. */
  Envelope open(byte[] value, Function<SchemaText, byte[]> frames);

  /** Gives null if the value is damaged. */
  byte @Nullable [] asJson(byte[] value);
}
