package dev.multitap.logs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.multitap.keypad.Dialect;
import dev.multitap.text.Blanks;
import java.util.Optional;
import java.util.regex.Pattern;

/** What input can plainly be, when it should have been bare keys. */
public enum Wrapper {
  JSON_OBJECT("a JSON object"),
  JSON_STRING("a JSON string"),
  GZIP("packed with gzip"),
  SCHEMA_REGISTRY("in a schema registry's frame");

  private static final int LOOK_AHEAD = 512;
  private static final int FRAME_BYTES = 5;
  private static final Pattern OBJECT_START =
      Pattern.compile("\uFEFF?\\s*+\\{\\s*+\"[^\"]*+\"\\s*+:");

  private final String description;

  Wrapper(String description) {
    this.description = description;
  }

  /** Completes the sentence "The value is ...". */
  public String description() {
    return description;
  }

  boolean isBinary() {
    return this == GZIP || this == SCHEMA_REGISTRY;
  }

  /**
   * Whether the dialect would find a wrong text in this value, and not refuse it. Inference reads
   * through punctuation, and so would take the id of a JSON event for keys.
   */
  public static boolean wouldMislead(Dialect dialect, byte[] value) {
    return dialect.infers() && of(value).equals(Optional.of(JSON_OBJECT));
  }

  public static Optional<Wrapper> of(byte[] value) {
    if (value.length >= 2 && value[0] == 0x1F && value[1] == (byte) 0x8B) {
      return Optional.of(GZIP);
    }
    // A zero, then a schema's number, which starts with a zero too. UTF-16 text never does that.
    if (value.length > FRAME_BYTES && value[0] == 0 && value[1] == 0) {
      return Optional.of(SCHEMA_REGISTRY);
    }
    String start = new String(value, 0, Math.min(value.length, LOOK_AHEAD), UTF_8);
    if (OBJECT_START.matcher(start).lookingAt()) {
      return Optional.of(JSON_OBJECT);
    }
    String line = Blanks.strip(start);
    return line.startsWith("\"") && line.indexOf('"', 1) == line.length() - 1
        ? Optional.of(JSON_STRING)
        : Optional.empty();
  }
}
