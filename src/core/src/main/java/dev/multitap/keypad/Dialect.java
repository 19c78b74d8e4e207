package dev.multitap.keypad;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.multitap.lists.Directory;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** One way of writing text as key presses. Immutable, and safe to share between threads. */
public final class Dialect {
  private final Definition definition;
  private final Notation notation;
  private final @Nullable PlainTaps fastPath;
  private final int maxMessageBytes;

  Dialect(Definition definition, int maxMessageBytes) {
    this.definition = definition;
    this.notation = Notation.of(definition, "");
    this.fastPath = notation instanceof MultiTap ? PlainTaps.of(notation.keypad()) : null;
    this.maxMessageBytes = Math.min(maxMessageBytes, definition.maxMessageBytes());
  }

  /** The main name, in lower case. */
  public String name() {
    return definition.name();
  }

  /** The other names that find this dialect. */
  public List<String> aliases() {
    return definition.about().aliases();
  }

  /** One line for a list of dialects. */
  public String description() {
    return definition.about().description();
  }

  /** The heading under which it is listed. */
  public String group() {
    return definition.about().group();
  }

  /** The keypad and its rules, drawn for a terminal. */
  public String drawing() {
    return KeypadDrawing.of(definition);
  }

  /** Whether a file is one message in this dialect. Otherwise each of its lines is one. */
  public boolean readsWholeDocument() {
    return definition.readsWholeDocument();
  }

  /** Whether a language model reads its messages, which is some thousand times slower. */
  public boolean infers() {
    return definition.infers();
  }

  /** The count at which a message of presses ends, if the dialect has a {@code max-presses}. */
  public OptionalInt maxPresses() {
    return definition.timing().maxPresses() == 0
        ? OptionalInt.empty()
        : OptionalInt.of(definition.timing().maxPresses());
  }

  /** The silence that ends a message of presses, if the dialect has an {@code idle-ms}. */
  public Optional<Duration> idle() {
    return definition.timing().idleMillis() == 0
        ? Optional.empty()
        : Optional.of(Duration.ofMillis(definition.timing().idleMillis()));
  }

  /** How many entries its list has, if it looks keys up in one. */
  public OptionalInt listSize() {
    Directory list = definition.list();
    return list == null ? OptionalInt.empty() : OptionalInt.of(list.size());
  }

  /** Reads a message of one or more lines. */
  public Result decode(String message) {
    return decode(message.getBytes(UTF_8));
  }

  /** Reads a message in UTF-8. Any bytes give a result. */
  public Result decode(byte[] message) {
    return decode(message, 1);
  }

  /** Reads a message and, where it is inferred, gives up to {@code top} readings of it. */
  public Result decode(byte[] message, int top) {
    checkTop(top);
    if (message.length > maxMessageBytes) {
      return tooLarge("The message is");
    }
    Text plain = fastPath == null ? null : fastPath.read(message);
    if (plain != null) {
      return plain;
    }
    Rejection malformed = Cursor.checkUtf8(message);
    Result result = malformed != null ? malformed : notation.read(message, top);
    return result instanceof Text letters && definition.notation().isExact()
        ? definition.script().compose(letters, definition, top)
        : result;
  }

  /**
   * Up to {@code top} readings of a message, best first. They are those of {@link #decode}'s text,
   * but are also given where {@code auto} refuses to choose among them. The list is empty if
   * nothing is inferred, or if the message cannot be read.
   */
  public List<Reading> readings(byte[] message, int top) {
    checkTop(top);
    if (notation instanceof Auto auto && accepts(message)) {
      return List.copyOf(auto.readings(message, top));
    }
    return decode(message, top) instanceof Text text ? text.readings() : List.of();
  }

  /** Writes the keys that type a text. Empty lines are skipped. */
  public Result encode(String text) {
    return encode(text.getBytes(UTF_8));
  }

  /** Writes the keys that type a text given in UTF-8. */
  public Result encode(byte[] text) {
    return encode(text, notation);
  }

  /**
   * Writes the presses that type one line of UTF-8, whatever the notation. Each press is a line
   * such as {@code 1500,4}: a time in milliseconds and a key. The times are spaced so that {@link
   * Presses} forms the same groups again.
   */
  public Result encodeAsKeyLog(byte[] text) {
    Keypad keypad = notation.keypad();
    Notation.Kind kind = keypad.definition().notation();
    boolean hasGroups = kind.isExact() && kind != Notation.Kind.PAIRS;
    Result keys = encode(text, hasGroups ? new MultiTap(keypad) : notation);
    return keys instanceof Text written ? KeyLog.ofGroups(written, keypad, hasGroups) : keys;
  }

  private Result encode(byte[] text, Notation writer) {
    if (text.length > maxMessageBytes) {
      return tooLarge("The text is");
    }
    Rejection malformed = Cursor.checkUtf8(text);
    Result keys = malformed != null ? malformed : writer.encode(text);
    return keys instanceof Text written && written.utf8().length > maxMessageBytes
        ? tooLarge("The text's keys are")
        : keys;
  }

  Notation notation() {
    return notation;
  }

  private boolean accepts(byte[] message) {
    return message.length <= maxMessageBytes && Cursor.checkUtf8(message) == null;
  }

  private static void checkTop(int top) {
    if (top < 1) {
      throw new IllegalArgumentException("top must be at least 1, but is " + top);
    }
  }

  private Rejection tooLarge(String subject) {
    return new Rejection(
        ErrorCode.TOO_LARGE,
        subject + " over " + maxMessageBytes + " bytes, the limit for " + name() + "; split it.");
  }

  @Override
  public String toString() {
    return name();
  }
}
