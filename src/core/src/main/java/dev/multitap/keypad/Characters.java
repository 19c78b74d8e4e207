package dev.multitap.keypad;

import dev.multitap.text.Blanks;
import java.util.Locale;

/** What a character means in any notation. */
final class Characters {

  private static final String MARKS = ",-.;:/|–—，、；：．";
  private static final String NARROW_MARKS = ",-.;:–—";

  // The full-width comma and its kin are not here. They carry space of their own, so they are
  // marks of another kind than their narrow ASCII twins.
  private static final String FULL_WIDTH = "＃＊／｜－＾ｘ";
  private static final String HALF_WIDTH = "#*/|-^x";

  private Characters() {}

  /** The ASCII twin of a digit of any script or of a full-width sign; any other as it is. */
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

  /** Whether a mark binds more tightly than white space, as in {@code 22-999 33}. */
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
