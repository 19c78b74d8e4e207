package dev.multitap.keypad;

import dev.multitap.text.Blanks;

/**
 * A filler is what stands between or around the keys of a pasted message. This decides how much of
 * it {@code auto} copies into the text: words and punctuation are kept, while brackets, quotes and
 * separators are dropped.
 */
final class Filler {
  private static final String SEPARATORS = "\"'`+|\\/~=*#^<>·•→";
  private static final String NO_SPACE_BEFORE = ".,?!:;{}_。，？！：；、";
  private static final String NO_SPACE_AFTER = "{_";

  private Filler() {}

  static boolean looksLikeText(String filler) {
    return filler
        .codePoints()
        .anyMatch(next -> Character.isLetterOrDigit(next) || next == '{' || next == '}');
  }

  /**
   * What stays of a filler between two groups: letters and punctuation, or else just a space.
   *
   * @param gap the filler that parts letters in this message, which may be part of this one
   */
  static String between(String filler, String gap) {
    String rest = without(gap, filler);
    String core = Blanks.strip(rest);
    return core.equals("'") || core.equals("’") ? core : keep(rest);
  }

  /** What stays of a filler at the start or the end of a line, which may be nothing. */
  static String atEdge(String filler, String gap, boolean atStart) {
    String kept = keep(looksLikeText(filler) ? filler : without(gap, filler));
    return atStart ? kept.stripLeading() : kept.stripTrailing();
  }

  private static String without(String gap, String filler) {
    String marks = Blanks.strip(gap);
    return marks.isEmpty() ? filler : filler.replace(marks, " ");
  }

  /** Replaces each run of dropped characters with one space, but puts none before punctuation. */
  private static String keep(String filler) {
    int[] characters = filler.codePoints().toArray();
    StringBuilder kept = new StringBuilder();
    boolean spaceIsDue = false;
    for (int i = 0; i < characters.length; i++) {
      if (isDropped(characters[i]) && !joinsLetters(characters, i) && !marksNumber(characters, i)) {
        spaceIsDue = kept.isEmpty() || NO_SPACE_AFTER.indexOf(kept.charAt(kept.length() - 1)) < 0;
      } else {
        kept.append(spaceIsDue && NO_SPACE_BEFORE.indexOf(characters[i]) < 0 ? " " : "");
        kept.appendCodePoint(characters[i]);
        spaceIsDue = false;
      }
    }
    return spaceIsDue ? kept + " " : kept.toString();
  }

  /** Whether a sign belongs to a number, as in "#7" and "(5)". */
  private static boolean marksNumber(int[] characters, int index) {
    int beside =
        "#(".indexOf(characters[index]) >= 0
            ? index + 1
            : characters[index] == ')' ? index - 1 : -1;
    return beside >= 0 && beside < characters.length && Character.isDigit(characters[beside]);
  }

  /** Whether a sign is part of a word, as in "it's" and "e-mail". */
  private static boolean joinsLetters(int[] characters, int index) {
    return "'’-".indexOf(characters[index]) >= 0
        && index > 0
        && index + 1 < characters.length
        && Character.isLetter(characters[index - 1])
        && Character.isLetter(characters[index + 1]);
  }

  private static boolean isDropped(int character) {
    return switch (Character.getType(character)) {
      case Character.START_PUNCTUATION, Character.END_PUNCTUATION ->
          character != '{' && character != '}';
      case Character.INITIAL_QUOTE_PUNCTUATION,
          Character.FINAL_QUOTE_PUNCTUATION,
          Character.DASH_PUNCTUATION,
          Character.MATH_SYMBOL ->
          true;
      default ->
          !Blanks.isVisible(character) || SEPARATORS.indexOf(Characters.fold(character)) >= 0;
    };
  }
}
