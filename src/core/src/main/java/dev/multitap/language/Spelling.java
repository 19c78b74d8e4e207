package dev.multitap.language;

import org.jspecify.annotations.Nullable;

/** The characters that one step of a search adds to its text, linked from the last one back. */
final class Spelling {
  private static final int HASH_BASE = 0x9E3779B1;

  final int character;
  private final @Nullable Spelling before;
  private final int hash;

  /** The hash's base to the power of the number of characters. */
  private final int scale;

  Spelling(@Nullable Spelling before, int character) {
    this.character = character;
    this.before = before;
    this.hash = (before == null ? 0 : before.hash * HASH_BASE) + character;
    this.scale = (before == null ? 1 : before.scale) * HASH_BASE;
  }

  /** The hash of a text with these characters added. It does not depend on how a text is cut. */
  int hashAfter(int textHash) {
    return textHash * scale + hash;
  }

  void appendTo(StringBuilder text) {
    if (before != null) {
      before.appendTo(text);
    }
    text.appendCodePoint(character);
  }

  @Override
  public String toString() {
    StringBuilder text = new StringBuilder();
    appendTo(text);
    return text.toString();
  }
}
