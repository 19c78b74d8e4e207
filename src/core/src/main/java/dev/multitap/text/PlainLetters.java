package dev.multitap.text;

import com.anyascii.AnyAscii;
import java.text.Normalizer;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/** What people type for a letter that their keypad lacks: U for Ü, L for Ł, and SS for ß. */
public final class PlainLetters {
  private PlainLetters() {}

  /** Whether a character is a letter, or a mark that belongs to one. */
  public static boolean isLetter(int character) {
    int type = Character.getType(character);
    return Character.isLetter(character)
        || type == Character.NON_SPACING_MARK
        || type == Character.COMBINING_SPACING_MARK;
  }

  /**
   * The capitals that type a letter, which are none for a lone accent. Empty if the keypad lacks
   * these too.
   */
  public static Optional<String> of(int letter, IntPredicate isOnKeypad) {
    String capital = Character.toString(Character.toUpperCase(letter));
    return Stream.of(
            capital,
            // A Greek or Russian letter loses its accent before it loses its alphabet.
            Normalizer.normalize(capital, Normalizer.Form.NFD).replaceAll("(?<=.)\\p{M}", ""),
            AnyAscii.transliterate(letter).toUpperCase(Locale.ROOT).replaceAll("[^A-Z]", ""))
        .filter(letters -> letters.codePoints().allMatch(isOnKeypad))
        .findFirst();
  }
}
