package dev.multitap.batch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.multitap.keypad.ErrorCode;
import dev.multitap.keypad.Rejection;
import java.nio.charset.Charset;
import java.util.Optional;

/** The value of {@code --encoding}, and the signs that it is wrong. */
public record Encoding(Charset charset) {
  /** What to say of a message that looks as if it were in another encoding. */
  public Optional<String> adviceOn(byte[] message) {
    String text = new String(message, UTF_8);
    boolean suspect = text.indexOf('\uFFFD') >= 0 || text.indexOf(0) >= 0;
    return suspect ? Optional.of(advice()) : Optional.empty();
  }

  /** Whether bytes were replaced on the way in, because they are not in the encoding given. */
  boolean isGarbled(byte[] message) {
    return !charset.equals(UTF_8) && adviceOn(message).isPresent();
  }

  /** Adds a pointer to {@code --encoding} where the fault looks like another encoding. */
  Rejection explain(Rejection rejection, byte[] message) {
    // The wrong byte order gives well-formed nonsense.
    boolean nonsense =
        !charset.equals(UTF_8)
            && rejection.code() == ErrorCode.BAD_CHARACTER
            && new String(message, UTF_8).length() < message.length;
    return nonsense || adviceOn(message).isPresent()
        ? new Rejection(
            rejection.code(),
            rejection.message() + " " + advice(),
            rejection.line(),
            rejection.column())
        : rejection;
  }

  private String advice() {
    return "If the input is not "
        + charset
        + ", name its encoding with --encoding: UTF-16, UTF-16LE, GBK or another.";
  }
}
