package dev.multitap.lists;

/** How well some keys spell an entry, from the worst up. */
enum Fit {
  NONE,
  WITHIN_WORD,
  END_OF_WORD,
  WHOLE;

  /** The best fit of the keys to a {@linkplain Speller spelling}, from any of its words on. */
  static Fit fromAnyWord(String keys, String spelling, char keyOfE) {
    Fit best = NONE;
    for (int from = 0;
        from < spelling.length() && best.compareTo(END_OF_WORD) < 0;
        from = spelling.indexOf(Speller.WORD_END, from) + 1) {
      Fit fit = from(from, keys, spelling, keyOfE);
      best = fit.compareTo(best) > 0 ? fit : best;
    }
    return best;
  }

  /**
   * The fit to a spelling that is read from one place on, going round. A press may be an optional
   * one or the next letter's, so both are followed at once: bit n of {@code ways} says that the
   * keys fit so far with n optional presses.
   */
  static Fit from(int from, String keys, String spelling, char keyOfE) {
    Fit best = NONE;
    long ways = 1;
    int required = 0;
    for (int i = 0, length = spelling.length(); i < length && ways != 0; i++) {
      char symbol = spelling.charAt(from + i < length ? from + i : from + i - length);
      boolean isLast = i == length - 1;
      boolean isOptional = symbol == Speller.WORD_END || symbol == Speller.OPTIONAL_E;
      long next = isOptional ? ways : 0;
      for (long rest = isLast ? 0 : ways; rest != 0; rest &= rest - 1) {
        int at = required + Long.numberOfTrailingZeros(rest);
        if (at < keys.length() && accepts(symbol, keys.charAt(at), keyOfE)) {
          next |= Long.lowestOneBit(rest) << (isOptional ? 1 : 0);
        }
      }
      ways = next;
      required += isOptional ? 0 : 1;
      int spare = keys.length() - required;
      if (spare >= 0 && spare < Long.SIZE && (ways >>> spare & 1) != 0) {
        Fit fit = isLast ? WHOLE : symbol == Speller.WORD_END ? END_OF_WORD : WITHIN_WORD;
        best = fit.compareTo(best) > 0 ? fit : best;
      }
    }
    return best;
  }

  private static boolean accepts(char symbol, char key, char keyOfE) {
    return switch (symbol) {
      case Speller.WORD_END -> key == '0' || key == '1';
      case Speller.OPTIONAL_E -> key == keyOfE;
      default -> key == symbol;
    };
  }
}
