package dev.multitap.keypad;

import java.util.List;
import java.util.stream.Collectors;

/** A key pressed some times in a row or, with no presses, a literal character. */
record Stroke(String key, int presses) {
  static Stroke literal(int character) {
    return new Stroke(Character.toString(character), 0);
  }

  /** Every press, with no gap between groups. */
  static String runTogether(List<Stroke> strokes) {
    return strokes.stream().map(Stroke::repeated).collect(Collectors.joining());
  }

  boolean isLiteral() {
    return presses == 0;
  }

  /** The key once for each press, or the literal. */
  String repeated() {
    return isLiteral() ? key : key.repeat(presses);
  }
}
