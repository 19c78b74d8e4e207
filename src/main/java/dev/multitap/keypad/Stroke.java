package dev.multitap.keypad;

/** A key pressed some times in a row or, with no presses, a literal character. */
record Stroke(String key, int presses) {
  static Stroke literal(int character) {
    return new Stroke(Character.toString(character), 0);
  }

  boolean isLiteral() {
    return presses == 0;
  }

  /** The key once for each press, or the literal. */
  String repeated() {
    return isLiteral() ? key : key.repeat(presses);
  }
}
