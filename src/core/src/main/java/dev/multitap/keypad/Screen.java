package dev.multitap.keypad;

import dev.multitap.keypad.Definition.Control;
import dev.multitap.keypad.Definition.Mode;
import dev.multitap.keypad.Definition.Overflow;
import dev.multitap.text.Quotes;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** The phone's display while one text is typed: it turns key presses into characters. */
final class Screen {
  private final Keypad keypad;

  // The text on each side of the cursor, the right side reversed, so every edit is at an end.
  private final StringBuilder left = new StringBuilder();
  private final StringBuilder right = new StringBuilder();

  /**
   * In sentence case, the {@link Shift.Place} before each character left of the cursor. Backspace
   * restores it, so an erased capital is typed as a capital again.
   */
  private final Deque<Shift.Place> places = new ArrayDeque<>(0);

  private Shift shift;
  private boolean nextPressTypesItsKey;
  private boolean sent;
  private boolean typedSpace;

  Screen(Keypad keypad) {
    this.keypad = keypad;
    this.shift = Shift.atLineStart(keypad.definition());
  }

  /** Presses a key some times in a row. A fault is placed at {@code offset} in the source. */
  @Nullable Rejection press(Key key, int presses, Cursor source, int offset) {
    Control control = key.control();
    for (int rest = presses; rest > 0; rest--) {
      if (sent) {
        return afterSend(source, offset);
      }
      boolean typesItsKey = nextPressTypesItsKey && Key.isOneCharacter(key.name());
      nextPressTypesItsKey = false;
      if (typesItsKey) {
        insert(key.name().codePointAt(0));
      } else if (control != null) {
        obey(control);
      } else {
        return type(key, rest, source, offset);
      }
    }
    return null;
  }

  /** Copies the next character if it is a literal. Callers have ruled out keys and gaps. */
  @Nullable Rejection copyLiteral(Cursor line) {
    int character = line.peekExact();
    if (!keypad.isLiteral(character)) {
      return keypad.badCharacter(line);
    }
    if (sent) {
      return afterSend(line, line.offset());
    }
    insert(character);
    line.advance();
    return null;
  }

  void insert(int character) {
    typedSpace |= character == ' ';
    left.appendCodePoint(character);
    if (shift.place() != Shift.Place.IGNORED) {
      places.push(shift.place());
      shift = shift.after(character);
    }
  }

  boolean typedSpace() {
    return typedSpace;
  }

  StringBuilder text() {
    return new StringBuilder(left).append(new StringBuilder(right).reverse());
  }

  private @Nullable Rejection type(Key key, int presses, Cursor source, int offset) {
    Mode mode = shift.mode();
    Overflow overflow = keypad.definition().syntax().overflow();
    int[] cycle = key.cycle(mode);
    if (cycle.length == 0) {
      return keypad.unmapped(source, offset, key.name());
    }
    boolean typesEachPress =
        cycle.length == 1
            && (mode == Mode.DIGITS || (cycle[0] == ' ' && overflow != Overflow.WRAP));
    if (typesEachPress || overflow == Overflow.SPLIT) {
      for (int rest = presses; rest > 0; rest -= cycle.length) {
        // The case may change on the way, after a capital that starts a sentence.
        insert(key.cycle(shift.mode())[Math.min(rest, cycle.length) - 1]);
      }
    } else if (presses <= cycle.length || overflow == Overflow.WRAP) {
      insert(cycle[(presses - 1) % cycle.length]);
    } else {
      return source.reject(
          offset,
          ErrorCode.TOO_MANY_PRESSES,
          "Key "
              + Quotes.of(key.name())
              + " is pressed "
              + presses
              + " times, but "
              + keypad.dialect()
              + " allows "
              + cycle.length
              + "; put a gap between letters, or check the dialect.");
    }
    return null;
  }

  private void obey(Control control) {
    switch (control) {
      case PAUSE -> {}
      case SEND -> sent = true;
      case MODE -> shift = shift.afterModeKey();
      case DIGIT -> nextPressTypesItsKey = true;
      case BACKSPACE -> takeFromLeft();
      case LEFT -> right.append(takeFromLeft());
      case RIGHT -> takeLast(right).codePoints().forEach(this::insert);
    }
  }

  private String takeFromLeft() {
    if (!places.isEmpty()) {
      shift = shift.at(places.pop());
    }
    return takeLast(left);
  }

  /** Removes and returns the last character, or nothing at the text's edge. */
  private static String takeLast(StringBuilder side) {
    int start = side.isEmpty() ? 0 : side.offsetByCodePoints(side.length(), -1);
    String last = side.substring(start);
    side.setLength(start);
    return last;
  }

  static Rejection afterSend(Cursor source, int offset) {
    return source.reject(
        offset,
        ErrorCode.BAD_SYNTAX,
        "Keys follow the send key; start a new line or message for them.");
  }
}
