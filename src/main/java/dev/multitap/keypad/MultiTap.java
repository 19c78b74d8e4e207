package dev.multitap.keypad;

import dev.multitap.keypad.Definition.MixedKeys;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Runs of one key, with gaps between them: {@code 44 444}. */
final class MultiTap implements Notation {
  private final Keypad keypad;
  private final PlainTaps shortcut;

  MultiTap(Keypad keypad) {
    this.keypad = keypad;
    this.shortcut = new PlainTaps(keypad);
  }

  @Override
  public Keypad keypad() {
    return keypad;
  }

  @Override
  public @Nullable Text readPlain(byte[] message) {
    return shortcut.read(message);
  }

  @Override
  public Result read(byte[] message, int top) {
    return Lines.of(message, keypad::isGap, keypad.definition().countLine())
        .join(keypad.dialect(), this::readLine);
  }

  @Override
  public String write(List<Stroke> strokes) {
    return strokes.stream().map(Stroke::repeated).collect(Collectors.joining(keypad.gap()));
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
        fault = typeGroup(key, line, screen);
      } else if (!keypad.isGap(line.peek())) {
        fault = screen.copyLiteral(line);
      } else if (gaps.read(line) == spaceKind && !line.atEnd()) {
        screen.insert(' ');
      }
    }
    return fault;
  }

  private @Nullable Rejection typeGroup(Key key, Cursor line, Screen screen) {
    int start = line.offset();
    if (key.control() != null) {
      line.advance();
      return screen.press(key, 1, line, start);
    }
    Rejection fault = screen.press(key, keypad.skipPresses(line, key), line, start);
    if (fault == null && keypad.definition().mixedKeys() == MixedKeys.REJECT) {
      Key next = keypad.key(line.peek());
      if (next != null && next.control() == null) {
        return line.reject(
            ErrorCode.MIXED_KEYS,
            "Key "
                + Names.quote(next.name())
                + " follows another with no gap; "
                + keypad.dialect()
                + " needs one between groups.");
      }
    }
    return fault;
  }
}
