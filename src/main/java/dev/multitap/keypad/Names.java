package dev.multitap.keypad;

import dev.multitap.writing.Blanks;
import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;

/** The names that people type for dialects, fields and keys: matching them, and quoting them. */
final class Names {
  private static final int MAX_QUOTED = 40;
  private static final int MAX_TYPOS = 3;

  private Names() {}

  /** The name in lower case, with ASCII digits and without the white space around it. */
  static String normalize(String name) {
    // One character at a time: String.toLowerCase takes quadratic time on a run of sigmas.
    StringBuilder folded = new StringBuilder();
    Blanks.strip(name)
        .codePoints()
        .forEach(next -> folded.appendCodePoint(Characters.fold(Character.toLowerCase(next))));
    return folded.toString();
  }

  /** A constant as a dialect file spells it. */
  static String of(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** The known name that this one is most likely a slip for. */
  static Optional<String> nearest(String name, Collection<String> known) {
    String typed = normalize(name);
    int typos = Math.min(MAX_TYPOS, (typed.length() + 2) / 3);
    DamerauLevenshteinDistance distance = new DamerauLevenshteinDistance(typos);
    return known.stream()
        .filter(other -> Math.abs(other.length() - typed.length()) <= typos)
        .filter(other -> distance.apply(typed, other) >= 0)
        .sorted()
        .min(Comparator.comparing(other -> distance.apply(typed, other)));
  }

  /** Users' text for an error message: short, and with nothing that a terminal would obey. */
  static String quote(String text) {
    StringBuilder quoted = new StringBuilder("\"");
    text.codePoints()
        .limit(MAX_QUOTED)
        .map(character -> Characters.isVisible(character) || character == ' ' ? character : '?')
        .forEach(quoted::appendCodePoint);
    boolean cut = text.codePointCount(0, text.length()) > MAX_QUOTED;
    return quoted.append(cut ? "...\"" : "\"").toString();
  }
}
