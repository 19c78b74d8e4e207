package dev.multitap.keypad;

import dev.multitap.text.Blanks;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The kinds of gap in one line, and which of them stands for a space. In {@code 44-444 8-44}, the
 * dashes separate letters and the blank separates words.
 */
final class Gaps {
  static final int NONE = -1;
  private static final int WHITE_SPACE = ' ';

  /** A doubled mark in a line with only that mark, as in {@code 44-444--8}. */
  private static final int DOUBLED = -2;

  /** Three or more blanks, in a line whose other gaps are one blank. */
  private static final int WIDE = -3;

  /**
   * It takes this many blanks to mean a space. Two are a common slip, and a tab has no fixed width,
   * so neither counts.
   */
  private static final int BLANKS_OF_A_SPACE = 3;

  /** All the gaps that share a first mark, or that have none. */
  private static final class Kind {
    final int mark;
    final int firstOffset;
    boolean everPadded;
    boolean alwaysPadded = true;
    boolean everSingle;
    boolean everDoubled;

    Kind(int mark, int firstOffset) {
      this.mark = mark;
      this.firstOffset = firstOffset;
    }

    boolean isNarrowerThan(Kind other) {
      boolean otherIsBar = other.mark == '/' || other.mark == '|';
      return mark == WHITE_SPACE
          ? otherIsBar && other.alwaysPadded
          : Characters.isNarrowMark(mark)
              && !everPadded
              && (otherIsBar || other.mark == WHITE_SPACE);
    }

    String describe() {
      return mark == WHITE_SPACE ? "white space" : Characters.describe(mark);
    }
  }

  private final Keypad keypad;
  private final List<Kind> kinds = new ArrayList<>();

  /** Bit n is set if a gap had n blanks. More than three count as three, and any tab as two. */
  private int widths;

  Gaps(Keypad keypad) {
    this.keypad = keypad;
  }

  /**
   * Passes one gap, and returns whether it is of the wanted kind. It also records the gap's kind,
   * unless the gap ends the line.
   */
  boolean read(Cursor line, int wantedKind) {
    int start = line.offset();
    int mark = WHITE_SPACE;
    int blanks = 0;
    boolean tabbed = false;
    boolean doubled = false;
    for (int next = line.peek(); keypad.isGap(next); next = line.peek()) {
      if (Blanks.isSpace(next)) {
        blanks++;
        tabbed |= next == '\t';
      } else if (mark == WHITE_SPACE) {
        mark = next;
      } else {
        doubled |= next == mark;
      }
      line.advance();
    }
    if (!line.atEnd()) {
      Kind kind = kindOf(mark, start);
      kind.everPadded |= blanks > 0;
      kind.alwaysPadded &= blanks > 0;
      kind.everSingle |= !doubled;
      kind.everDoubled |= doubled;
      widths |= 1 << (tabbed ? 2 : Math.min(blanks, BLANKS_OF_A_SPACE));
    }
    return wantedKind == WIDE
        ? blanks >= BLANKS_OF_A_SPACE
        : wantedKind == DOUBLED ? doubled : mark == wantedKind;
  }

  boolean areMixed() {
    return kinds.size() > 1
        || hasWideBlanks()
        || (kinds.size() == 1 && kinds.get(0).everSingle && kinds.get(0).everDoubled);
  }

  /** Of mixed gaps, the kind that is a space, or {@link #NONE} if that is not clear. */
  int wider() {
    if (kinds.size() == 1) {
      return hasWideBlanks() ? WIDE : DOUBLED;
    }
    Kind wider = widerOfFirstTwo();
    return wider == null || kinds.size() > 2 ? NONE : wider.mark;
  }

  /** Points at the first gap that leaves the line unclear. */
  Rejection reject(Cursor line) {
    Kind culprit = kinds.get(widerOfFirstTwo() == null ? 1 : 2);
    return line.reject(
        culprit.firstOffset,
        ErrorCode.MIXED_SEPARATORS,
        "It is unclear which gaps are spaces, among "
            + kinds.stream().limit(3).map(Kind::describe).collect(Collectors.joining(" and "))
            + "; use one kind of gap and the space key, or put ' / ' between words.");
  }

  private boolean hasWideBlanks() {
    return kinds.size() == 1
        && kinds.get(0).mark == WHITE_SPACE
        && widths == (1 << 1 | 1 << BLANKS_OF_A_SPACE);
  }

  private @Nullable Kind widerOfFirstTwo() {
    Kind first = kinds.get(0);
    Kind second = kinds.get(1);
    if (first.isNarrowerThan(second)) {
      return second;
    }
    return second.isNarrowerThan(first) ? first : null;
  }

  private Kind kindOf(int mark, int offset) {
    for (int i = 0; i < kinds.size(); i++) {
      if (kinds.get(i).mark == mark) {
        return kinds.get(i);
      }
    }
    kinds.add(new Kind(mark, offset));
    return kinds.get(kinds.size() - 1);
  }
}
