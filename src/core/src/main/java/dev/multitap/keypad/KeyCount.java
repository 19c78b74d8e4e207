package dev.multitap.keypad;

import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A key and how often it is pressed: {@code 4^2}, {@code 4-2} or {@code 42}.
 *
 * @param inPairs whether every key must have a count. On a pager the count is itself a key press
 */
record KeyCount(Keypad keypad, boolean inPairs) implements Notation {
  private static final String COUNT_MARKS = "^*xX×-.";
  private static final int MAX_COUNT = 9;

  @Override
  public Result read(byte[] message, int top) {
    return new GroupedLines(keypad, this::typeGroup, false).read(message);
  }

  @Override
  public void skipGroup(Key key, Cursor line) {
    line.advance();
    readCount(line);
  }

  @Override
  public String write(List<Stroke> strokes) {
    return strokes.stream()
        .map(
            stroke ->
                stroke.isLiteral()
                    ? stroke.key()
                    : stroke.key() + (inPairs ? "" : "^") + stroke.presses())
        .collect(Collectors.joining(inPairs ? "" : keypad.gap()));
  }

  @Override
  public boolean canWrite(Stroke stroke) {
    return Key.isOneCharacter(stroke.key()) && stroke.presses() <= MAX_COUNT;
  }

  private @Nullable Rejection typeGroup(Key key, Cursor line, Screen screen) {
    int start = line.offset();
    line.advance();
    int count = readCount(line);
    if (count == 0 && inPairs) {
      return line.reject(
          ErrorCode.BAD_SYNTAX, "A column from 1 to 9 must follow each row, as in 11.");
    }
    int mark = line.peek();
    if (count == 0 && COUNT_MARKS.indexOf(mark) >= 0 && !meansSomethingAlone(mark)) {
      return line.reject(
          ErrorCode.BAD_SYNTAX,
          "A count from 1 to 9 must follow " + Characters.describe(mark) + ", as in 4^2.");
    }
    return screen.press(key, Math.max(1, count), line, start);
  }

  /** Passes a count and its mark. If there is no count, it stays where it is and returns 0. */
  private static int readCount(Cursor line) {
    int afterKey = line.offset();
    if (COUNT_MARKS.indexOf(line.peek()) >= 0) {
      line.advance();
    }
    int count = line.peek() - '0';
    if (count < 1 || count > MAX_COUNT) {
      line.seek(afterKey);
      return 0;
    }
    line.advance();
    return count;
  }

  private boolean meansSomethingAlone(int mark) {
    Key key = keypad.key(mark);
    return key == null ? keypad.isGap(mark) || keypad.isLiteral(mark) : key.isMapped();
  }
}
