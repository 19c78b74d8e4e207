package dev.multitap.keypad;

import dev.multitap.writing.Blanks;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The kinds of gap in one multi-tap line, and which of them stands for a space. */
final class Gaps {
  static final int NONE = -1;
  private static final int WHITE_SPACE = ' ';

  /** All the gaps that share a first mark, or that have none. */
  private static final class Kind {
    final int mark;
    final int firstOffset;
    boolean everPadded;
    boolean alwaysPadded = true;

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

  Gaps(Keypad keypad) {
    this.keypad = keypad;
  }

  /** Passes one gap and returns its kind. One that ends the line does not count. */
  int read(Cursor line) {
    int start = line.offset();
    int mark = WHITE_SPACE;
    boolean padded = false;
    for (int next = line.peek(); keypad.isGap(next); next = line.peek()) {
      if (Blanks.isSpace(next)) {
        padded = true;
      } else if (mark == WHITE_SPACE) {
        mark = next;
      }
      line.advance();
    }
    if (!line.atEnd()) {
      Kind kind = kindOf(mark, start);
      kind.everPadded |= padded;
      kind.alwaysPadded &= padded;
    }
    return mark;
  }

  boolean areMixed() {
    return kinds.size() > 1;
  }

  /** Of mixed gaps, the kind that is a space, or {@link #NONE} if that is not clear. */
  int wider() {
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
