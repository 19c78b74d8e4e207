package dev.multitap.keypad;

import dev.multitap.text.Blanks;
import dev.multitap.text.Typos;
import java.util.Collection;
import java.util.Locale;
import java.util.Optional;

/** Matches the names that people type for dialects, fields and keys. */
final class Names {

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
    return Typos.nearest(typed, known, Math.min(MAX_TYPOS, (typed.length() + 2) / 3));
  }
}
