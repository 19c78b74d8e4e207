package dev.multitap.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Users' text made safe for a terminal: whatever it might obey is spelled out instead. */
final class Printable {
  private static final int PREVIEW_BYTES = 200;
  private static final boolean TO_TERMINAL = Boolean.getBoolean("multitap.stdout.tty");

  private Printable() {}

  /** On one line. */
  static String line(String text) {
    return lines(text).replace("\n", "\\n");
  }

  /** With its line feeds kept. */
  static String lines(String text) {
    StringBuilder safe = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char character = text.charAt(i);
      if (character != '\n' && isUnsafe(character)) {
        safe.append(String.format(Locale.ROOT, "\\u%04X", (int) character));
      } else {
        safe.append(character);
      }
    }
    return safe.toString();
  }

  /** Bytes as text, with {@code \xFF} for each one that is not UTF-8. */
  static String lines(byte[] bytes) {
    CharsetDecoder decoder = UTF_8.newDecoder();
    ByteBuffer in = ByteBuffer.wrap(bytes);
    CharBuffer text = CharBuffer.allocate(4 * bytes.length);
    while (decoder.decode(in, text, true).isError()) {
      text.put(String.format(Locale.ROOT, "\\x%02X", in.get()));
    }
    return lines(text.flip().toString());
  }

  /** A line of a file, printed again: as it was, unless it goes to a terminal. Tabs are kept. */
  static byte[] ofFile(byte[] line) {
    return TO_TERMINAL ? lines(line).replace("\\u0009", "\t").getBytes(UTF_8) : line;
  }

  /** The start of a record's value, on one line. */
  static String preview(byte @Nullable [] value) {
    if (value == null) {
      return "(null)";
    }
    String start = line(lines(Arrays.copyOf(value, Math.min(value.length, PREVIEW_BYTES))));
    return value.length > PREVIEW_BYTES ? start + "... (" + value.length + " bytes)" : start;
  }

  /** Control characters, line separators, and the marks that reorder text. */
  static boolean isUnsafe(int character) {
    return Character.isISOControl(character)
        || (character >= 0x2028 && character <= 0x202E)
        || (character >= 0x2066 && character <= 0x2069);
  }
}
