package dev.multitap.logs;

import dev.multitap.keypad.ErrorCode;
import dev.multitap.keypad.Rejection;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What was found in the JSON or the line around some keys. */
public sealed interface Envelope {
  /** The keys could not be found. */
  record Faulty(Rejection rejection) implements Envelope {
    Faulty(String message) {
      this(new Rejection(ErrorCode.BAD_ENVELOPE, message));
    }
  }

  /**
   * The keys, and the way to put their text into what surrounded them.
   *
   * @param role whether the keys are a whole message or one press
   * @param labels the dialect, sender and time, where the envelope has them
   * @param sealer makes the envelope again with a text, from UTF-8 to UTF-8
   */
  record Opened(Role role, byte[] keys, Map<Role, String> labels, UnaryOperator<byte[]> sealer)
      implements Envelope {
    /** Keys with nothing around them. */
    public static Opened bare(byte[] keys) {
      return new Opened(Role.KEYS, keys, Map.of(), UnaryOperator.identity());
    }

    public @Nullable String label(Role role) {
      return labels.get(role);
    }

    public byte[] seal(byte[] text) {
      return sealer.apply(text);
    }
  }
}
