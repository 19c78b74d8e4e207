package dev.multitap.keypad;

import org.jspecify.annotations.Nullable;

/** Reads lines of groups with gaps between them, as multi-tap and key-count both write them. */
record GroupedLines(Keypad keypad, GroupReader groups) {
  /** Passes the group that starts with a key, and types it. */
  @FunctionalInterface
  interface GroupReader {
    @Nullable Rejection type(Key key, Cursor line, Screen screen);
  }

  Result read(byte[] message) {
    return Lines.of(message, keypad::isGap, keypad.definition().countLine())
        .join(keypad.dialect(), this::readLine);
  }

  private @Nullable Rejection readLine(Cursor line, StringBuilder text) {
    line.skip(keypad::isGap);
    int start = line.offset();
    Gaps gaps = new Gaps(keypad);
    Screen screen = new Screen(keypad);
    Rejection fault = type(line, screen, gaps, Gaps.NONE);
    if (fault == null && gaps.areMixed() && !screen.typedSpace()) {
      // Only now is it known that the line has no space key, and leaves its spaces to the gaps.
      int wider = gaps.wider();
      line.seek(start);
      screen = new Screen(keypad);
      fault = wider == Gaps.NONE ? gaps.reject(line) : type(line, screen, gaps, wider);
    }
    text.append(screen.text());
    return fault;
  }

  private @Nullable Rejection type(Cursor line, Screen screen, Gaps gaps, int spaceKind) {
    Rejection fault = null;
    while (fault == null && !line.atEnd()) {
      Key key = keypad.key(line.peek());
      if (key != null) {
        fault = groups.type(key, line, screen);
      } else if (!keypad.isGap(line.peek())) {
        fault = screen.copyLiteral(line);
      } else if (gaps.read(line, spaceKind) && !line.atEnd()) {
        screen.insert(' ');
      }
    }
    return fault;
  }
}
