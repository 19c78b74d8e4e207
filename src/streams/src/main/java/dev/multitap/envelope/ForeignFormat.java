package dev.multitap.envelope;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.multitap.keypad.Dialect;
import dev.multitap.keypad.ErrorCode;
import dev.multitap.keypad.Rejection;
import dev.multitap.keypad.Result;
import dev.multitap.text.Blanks;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.regex.Pattern;

/**
 * Formats that are easy to recognize in a value that could not be read, such as JSON where bare
 * keys were expected. Each has the advice to give, for a file and for a topic.
 */
public enum ForeignFormat {
  CONNECT("Kafka Connect's JSON", "read it with --format connect", "set multitap.format=connect"),
  JSON_OBJECT("a JSON object", "read it with --format json", "set multitap.format=json"),
  JSON_STRING("a JSON string", "read it with --format json", "set multitap.format=json"),
  GZIP(
      "packed with gzip",
      "unpack it with gunzip first",
      "send it unpacked, and let the producer's compression.type pack it"),
  SCHEMA_REGISTRY(
      "in a schema registry's frame",
      "export it as JSON with the registry's own consumer, and read that with --format json",
      "set multitap.format=registry");

  private static final Pattern CONNECT_START =
      Pattern.compile(
          "\uFEFF?\\s*+\\{\\s*+\"(?:schema\"\\s*+:\\s*+(?:\\{|null)|payload\"(?s:.*)\"schema\"\\s*+:\\s*+\\{)");
  private static final int LOOK_AHEAD = 512;

  private static final Pattern OBJECT_START =
      Pattern.compile("\uFEFF?\\s*+\\{\\s*+\"[^\"]*+\"\\s*+:");

  private final String description;
  private final String forFile;
  private final String forTopic;

  ForeignFormat(String description, String forFile, String forTopic) {
    this.description = description;
    this.forFile = forFile;
    this.forTopic = forTopic;
  }

  public static Optional<ForeignFormat> of(byte[] value) {
    if (value.length >= 2 && value[0] == 0x1F && value[1] == (byte) 0x8B) {
      return Optional.of(GZIP);
    }
    // A zero, then a schema's number, which starts with a zero too. UTF-16 text never does that.
    if (value.length > 1 + Integer.BYTES && value[0] == 0 && value[1] == 0) {
      return Optional.of(SCHEMA_REGISTRY);
    }
    String start = new String(value, 0, Math.min(value.length, LOOK_AHEAD), UTF_8);
    if (OBJECT_START.matcher(start).lookingAt()) {
      return Optional.of(CONNECT_START.matcher(start).lookingAt() ? CONNECT : JSON_OBJECT);
    }
    String line = Blanks.strip(start);
    return line.startsWith("\"") && line.indexOf('"', 1) == line.length() - 1
        ? Optional.of(JSON_STRING)
        : Optional.empty();
  }

  /**
   * Decodes bare keys from a record or a file. If that fails and the value is in one of these
   * formats, the rejection says how to read it.
   */
  public static Result decodeBare(
      Dialect dialect, byte[] value, BiFunction<Dialect, byte[], Result> decode, boolean inFile) {
    // Inference may skip punctuation, so it would read the 7 in {"id":7} as a key.
    Result result =
        dialect.infers()
                && of(value)
                    .filter(foreign -> foreign == JSON_OBJECT || foreign == CONNECT)
                    .isPresent()
            ? new Rejection(ErrorCode.BAD_CHARACTER, "This is JSON.")
            : decode.apply(dialect, value);
    if (!(result instanceof Rejection rejection)) {
      return result;
    }
    return inFile
        ? of(value)
            .map(foreign -> new Rejection(rejection.code(), foreign.advice()))
            .orElse(rejection)
        : explain(rejection, value);
  }

  /** What to say of a line of a file. */
  public String advice() {
    return "This is " + description + "; " + forFile + ".";
  }

  /** The rejection of a record, with the real remedy if its value is plainly not bare keys. */
  public static Rejection explain(Rejection rejection, byte[] value) {
    ForeignFormat foreign = of(value).orElse(null);
    if (foreign == null) {
      return rejection;
    }
    String remedy =
        "The value is " + foreign.description + ", not bare keys; " + foreign.forTopic + ".";
    boolean aboutKeys =
        rejection.code() == ErrorCode.BAD_CHARACTER || rejection.code() == ErrorCode.NOT_UTF8;
    return new Rejection(
        rejection.code(),
        aboutKeys ? remedy : remedy + " " + rejection.message(),
        rejection.line(),
        rejection.column());
  }

  /**
   * Adds advice to a fault if the value looks like Connect's JSON or a registry's frame, and
   * another format was expected.
   */
  public static Rejection explainEnvelope(
      Rejection fault, byte[] value, String expected, boolean inFile) {
    ForeignFormat foreign = of(value).orElse(null);
    if ((foreign == CONNECT && !expected.equals(FormatSpec.CONNECT))
        || (foreign == SCHEMA_REGISTRY && !expected.equals(FormatSpec.REGISTRY))) {
      String remedy = foreign.description + ", " + (inFile ? foreign.forFile : foreign.forTopic);
      return new Rejection(fault.code(), fault.message() + " For a value that is " + remedy + ".");
    }
    return fault;
  }

  /** Completes the sentence "The value is ...". */
  String description() {
    return description;
  }

  boolean isBinary() {
    return this == GZIP || this == SCHEMA_REGISTRY;
  }
}
