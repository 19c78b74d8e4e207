package dev.multitap.keypad;

import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A key and how often it is pressed: {@code 4^2}, {@code 4-2} or {@code 42}. */
record KeyCount(Keypad keypad) implements Notation {
  private static final String COUNT_MARKS = "^*xX×-.";
  private static final int MAX_COUNT = 9;

  @Override
  public Result read(byte[] message, int top) {
    return Lines.of(message, keypad::isGap, keypad.definition().countLine())
        .join(keypad.dialect(), this::readLine);
  }

  @Override
  public String write(List<Stroke> strokes) {
    return strokes.stream()
        .map(stroke -> stroke.isLiteral() ? stroke.key() : stroke.key() + "^" + stroke.presses())
        .collect(Collectors.joining(keypad.gap()));
  }

  @Override
  public boolean canWrite(Stroke stroke) {
    return Key.isOneCharacter(stroke.key()) && stroke.presses() <= MAX_COUNT;
  }

  private @Nullable Rejection readLine(Cursor line, StringBuilder text) {
    Screen screen = new Screen(keypad);
    Rejection fault = null;
    while (fault == null && !line.atEnd()) {
      Key key = keypad.key(line.peek());
      if (key != null) {
        fault = typeGroup(key, line, screen);
      } else if (keypad.isGap(line.peek())) {
        line.advance();
      } else {
        fault = screen.copyLiteral(line);
      }
    }
    text.append(screen.text());
    return fault;
  }

  private @Nullable Rejection typeGroup(Key key, Cursor line, Screen screen) {
    int start = line.offset();
    line.advance();
    int afterKey = line.offset();
    int mark = line.peek();
    boolean marked = COUNT_MARKS.indexOf(mark) >= 0;
    if (marked) {
      line.advance();
    }
    int count = line.peek() - '0';
    if (count >= 1 && count <= MAX_COUNT) {
      line.advance();
      return screen.press(key, count, line, start);
    }
    line.seek(afterKey);
    if (marked && !meansSomethingAlone(mark)) {
      return line.reject(
          ErrorCode.BAD_SYNTAX,
          "A count from 1 to 9 must follow " + Characters.describe(mark) + ", as in 4^2.");
    }
    return screen.press(key, 1, line, start);
  }

  private boolean meansSomethingAlone(int mark) {
    Key key = keypad.key(mark);
    return key == null
        ? keypad.isGap(mark) || keypad.isLiteral(mark)
        : key.control() != null || key.cycle(Definition.Mode.UPPER).length > 0;
  }
}
