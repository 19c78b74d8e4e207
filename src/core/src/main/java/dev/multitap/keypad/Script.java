package dev.multitap.keypad;

import dev.multitap.language.Choices;
import dev.multitap.language.Pinyin;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The step after the screen, which turns typed letters into other characters, and back for {@code
 * encode}.
 */
enum Script {
  NONE,
  KANA,
  HANGUL,
  /** Pinyin. It follows from the language {@code zh}, whose model chooses the characters. */
  CHINESE;

  Text compose(Text letters, Definition dialect, int top) {
    return switch (this) {
      case NONE -> letters;
      case KANA -> new Text(letters.dialect(), Kana.compose(letters.text()));
      case HANGUL -> new Text(letters.dialect(), Hangul.compose(letters.text()));
      case CHINESE ->
          Inferred.likeliest(
              dialect, letters.text().codePoints().mapToObj(Choices::only).toList(), top);
    };
  }

  /** Whether {@link #spell} takes this character. */
  boolean covers(int character) {
    return switch (this) {
      case NONE -> false;
      case KANA -> Character.UnicodeBlock.HIRAGANA.equals(Character.UnicodeBlock.of(character));
      case HANGUL -> Character.UnicodeScript.of(character) == Character.UnicodeScript.HANGUL;
      case CHINESE -> Character.isIdeographic(character);
    };
  }

  /** The letters that type each character of a run. */
  List<String> spell(String run) {
    if (this != CHINESE) {
      return run.codePoints().mapToObj(this == KANA ? Kana::spell : Hangul::spell).toList();
    }
    List<String> syllables = Pinyin.syllables(run);
    return IntStream.range(0, syllables.size())
        .mapToObj(i -> (i == 0 ? "" : " ") + syllables.get(i))
        .toList();
  }
}
