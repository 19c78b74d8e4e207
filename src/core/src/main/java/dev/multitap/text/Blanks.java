package dev.multitap.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What counts as blank: any Unicode white space, and the byte-order mark. */
public final class Blanks {
  public static final int BYTE_ORDER_MARK = 0xFEFF;
  private static final int NEXT_LINE = 0x85;
  private static final byte[] UTF8_MARK = Character.toString(BYTE_ORDER_MARK).getBytes(UTF_8);

  private Blanks() {}

  public static boolean isSpace(int character) {
    return character == ' '
        || (character >= '\t' && character <= '\r')
        || (character >= NEXT_LINE
            && (Character.isSpaceChar(character)
                || character == NEXT_LINE
                || character == BYTE_ORDER_MARK));
  }

  public static boolean isVisible(int character) {
    int type = Character.getType(character);
    return !isSpace(character)
        && type != Character.CONTROL
        && type != Character.FORMAT
        && type != Character.SURROGATE
        && type != Character.UNASSIGNED;
  }

  public static boolean isBlank(String text) {
    return strip(text).isEmpty();
  }

  /** The length of the byte-order mark that stands before some other bytes, or else 0. */
  public static int markLength(byte[] utf8) {
    return Arrays.mismatch(utf8, UTF8_MARK) == UTF8_MARK.length ? UTF8_MARK.length : 0;
  }

  /** As {@link #strip}, but a blank text is none. */
  public static @Nullable String stripToNull(@Nullable String text) {
    String stripped = text == null ? "" : strip(text);
    return stripped.isEmpty() ? null : stripped;
  }

  /** The text without the blanks at its ends. */
  public static String strip(String text) {
    int start = 0;
    int end = text.length();
    while (start < end && isSpace(text.charAt(start))) {
      start++;
    }
    while (start < end && isSpace(text.charAt(end - 1))) {
      end--;
    }
    return text.substring(start, end);
  }
}
