package dev.multitap.text;

/** Users' own words within an error message. */
public final class Quotes {
  private static final int MAX_LENGTH = 40;

  private Quotes() {}

  /** The text in quotation marks: short, and with nothing that a terminal would obey. */
  public static String of(String text) {
    StringBuilder quoted = new StringBuilder("\"");
    text.codePoints()
        .limit(MAX_LENGTH)
        .map(character -> Blanks.isVisible(character) || character == ' ' ? character : '?')
        .forEach(quoted::appendCodePoint);
    boolean cut = text.codePointCount(0, text.length()) > MAX_LENGTH;
    return quoted.append(cut ? "...\"" : "\"").toString();
  }
}
