package dev.multitap.keypad;

import dev.multitap.text.Blanks;
import java.util.Locale;

/** What a character means in any notation. */
final class Characters {

  private static final String MARKS = ",-.;:/|–—，、；：．";
  private static final String NARROW_MARKS = ",-.;:–—";

  // The full-width comma, colon and so on are not folded. They look like a mark with a space after
  // it, so they make a wider gap than their ASCII twins do.
  private static final String FULL_WIDTH = "＃＊／｜－＾ｘ";
  private static final String HALF_WIDTH = "#*/|-^x";

  private Characters() {}

  /** Turns a digit of any script, or a full-width sign, into its ASCII twin. Others stay. */
  static int fold(int character) {
    if (character < 0x80) {
      return character;
    }
    if (Character.isDigit(character)) {
      return '0' + Character.digit(character, 10);
    }
    int index = FULL_WIDTH.indexOf(character);
    return index < 0 ? character : HALF_WIDTH.charAt(index);
  }

  static boolean isDigit(int folded) {
    return folded >= '0' && folded <= '9';
  }

  static boolean isMark(int folded) {
    return MARKS.indexOf(folded) >= 0;
  }

  /** Whether a mark can separate letters while white space separates words: {@code 22-999 33}. */
  static boolean isNarrowMark(int folded) {
    return NARROW_MARKS.indexOf(folded) >= 0;
  }

  /** A character as an error message shows it. */
  static String describe(int character) {
    if (character >= ' ' && character < 0x7F) {
      return "'" + (char) character + "'";
    }
    String number = String.format(Locale.ROOT, "U+%04X", character);
    return Blanks.isVisible(character)
        ? "'" + Character.toString(character) + "' (" + number + ")"
        : number;
  }
}
