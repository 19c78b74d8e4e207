package dev.multitap.keypad;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A way of writing key presses down. */
sealed interface Notation permits MultiTap, KeyCount, KeyLog, Inferred, Transcribed, Auto {
  /** The values of a dialect's {@code notation} field. */
  enum Kind {
    MULTI_TAP,
    KEY_COUNT,
    PAIRS,
    KEY_LOG,
    RUN_TOGETHER,
    T9,
    AUTO;

    boolean isInferred() {
      return this == RUN_TOGETHER || this == T9;
    }
  }

  static Notation of(Definition definition) {
    Notation letters = ofLetters(definition, "");
    boolean exact = !(letters instanceof Inferred || letters instanceof Auto);
    return exact && definition.script() != Script.NONE ? new Transcribed(letters) : letters;
  }

  /**
   * A notation that copies some literals besides the dialect's, and leaves exact letters as they
   * are.
   */
  static Notation ofLetters(Definition definition, String moreLiterals) {
    return switch (definition.notation()) {
      case MULTI_TAP -> new MultiTap(new Keypad(definition, moreLiterals));
      case KEY_COUNT, PAIRS ->
          new KeyCount(new Keypad(definition, moreLiterals), definition.notation() == Kind.PAIRS);
      case KEY_LOG -> new KeyLog(new Keypad(definition));
      case RUN_TOGETHER, T9 -> new Inferred(definition, moreLiterals);
      case AUTO -> new Auto(definition.candidates(), definition.language());
    };
  }

  Keypad keypad();

  /** Reads well-formed UTF-8, giving up to {@code top} readings if it has to infer. */
  Result read(byte[] message, int top);

  /** A shortcut for any bytes: the text that {@link #read} would give, or null to decline. */
  default @Nullable Text readPlain(byte[] message) {
    return null;
  }

  /** Passes the characters, starting with this key, that no gap may come between. */
  default void skipGroup(Key key, Cursor line) {
    line.advance();
  }

  /** Writes the strokes of one line. */
  String write(List<Stroke> strokes);

  /** Whether {@link #write} can spell this stroke. */
  default boolean canWrite(Stroke stroke) {
    return Key.isOneCharacter(stroke.key());
  }

  default int maxMessageBytes() {
    return Integer.MAX_VALUE;
  }
}
