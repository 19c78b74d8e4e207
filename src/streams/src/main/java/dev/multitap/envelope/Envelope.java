package dev.multitap.envelope;

import dev.multitap.keypad.ErrorCode;
import dev.multitap.keypad.Rejection;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What a {@link Format} found in a value. */
public sealed interface Envelope {
  default Labels labels() {
    return Labels.NONE;
  }

  /**
   * The keys, and a way to write their text back into the value.
   *
   * @param role whether the keys are a whole message or one press
   * @param writer takes the text and returns the output value, both as bytes. The text is UTF-8
   */
  record Opened(Role role, byte[] keys, Labels labels, UnaryOperator<byte[]> writer)
      implements Envelope {
    /** Keys whose text takes the place of the whole value. */
    public Opened(Role role, byte[] keys, Labels labels) {
      this(role, keys, labels, UnaryOperator.identity());
    }

    public byte[] withText(byte[] text) {
      return writer.apply(text);
    }
  }

  /** An event that ends its sender's message, perhaps with one last press. */
  record End(byte @Nullable [] press, Labels labels) implements Envelope {}

  /** The key that was last pressed has come up. */
  record Release(Labels labels) implements Envelope {}

  /**
   * A value that does not meet the conditions, or has null keys. A skipped press may be part of a
   * PIN, so it is not printed.
   */
  record Skipped(boolean isPress) implements Envelope {}

  /** The presses of a line in which a pattern matches more than once. */
  record Several(List<Envelope> presses) implements Envelope {}

  /** The keys could not be found. The labels are those that could. */
  record Faulty(Rejection rejection, Labels labels) implements Envelope {
    public Faulty(String message, Labels labels) {
      this(new Rejection(ErrorCode.BAD_ENVELOPE, message), labels);
    }
  }
}
