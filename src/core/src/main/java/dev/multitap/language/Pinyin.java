package dev.multitap.language;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Spells Chinese characters in pinyin, with the words of the shipped Chinese model. */
public final class Pinyin {
  private static final int LONGEST_WORD = 6;

  /** For each word, its commonest spelling. It loads on first use. */
  private static final Map<String, Lexicon.Entry> SPELLINGS = new HashMap<>();

  static {
    for (Lexicon.Entry entry : Language.CHINESE.model().lexicon.entries()) {
      SPELLINGS.merge(entry.text(), entry, (a, b) -> a.share() >= b.share() ? a : b);
    }
  }

  private Pinyin() {}

  /**
   * One syllable for each character, or the character itself if it is unknown. The longest word is
   * taken first, because a word settles how its characters sound: 行 is XING, but 银行 is YIN HANG.
   */
  public static List<String> syllables(String text) {
    int[] characters = text.codePoints().toArray();
    List<String> syllables = new ArrayList<>();
    while (syllables.size() < characters.length) {
      int start = syllables.size();
      Lexicon.Entry word = null;
      for (int length = Math.min(LONGEST_WORD, characters.length - start);
          word == null && length > 0;
          length--) {
        word = SPELLINGS.get(new String(characters, start, length));
      }
      String spelling = word == null ? Character.toString(characters[start]) : word.spelling();
      syllables.addAll(List.of(spelling.split(" ", -1)));
    }
    return syllables;
  }
}
