package dev.multitap.keypad;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.multitap.keypad.Definition.Control;
import dev.multitap.keypad.Definition.Mode;
import dev.multitap.writing.Blanks;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Works out the strokes that type a text, for a notation to write down. */
final class Encoder {
  private final Notation notation;
  private final Keypad keypad;
  private final List<Mode> modes;
  private final List<Stroke> strokes = new ArrayList<>();
  private int modeIndex;

  private Encoder(Notation notation) {
    this.notation = notation;
    this.keypad = notation.keypad();
    this.modes = keypad.definition().modes();
  }

  static Result encode(byte[] text, Notation notation) {
    Definition definition = notation.keypad().definition();
    Lines lines = Lines.of(text, character -> character == Blanks.BYTE_ORDER_MARK, false);
    int count = lines.lines().size();
    if (count > 1 && notation instanceof KeyLog) {
      return lines
          .lines()
          .get(1)
          .reject(
              ErrorCode.BAD_CHARACTER,
              "A key log holds one line of text; encode the lines one by one.");
    }
    Result keys =
        lines.join(definition.name(), (line, out) -> new Encoder(notation).writeLine(line, out));
    return keys instanceof Text body && definition.countLine()
        ? new Text(definition.name(), (count + "\n" + body.text()).getBytes(UTF_8))
        : keys;
  }

  private @Nullable Rejection writeLine(Cursor line, StringBuilder out) {
    line.skip(character -> character == Blanks.BYTE_ORDER_MARK);
    for (; !line.atEnd(); line.advance()) {
      int character =
          Blanks.isSpace(line.peekExact()) && !keypad.isLiteral(line.peekExact())
              ? ' '
              : line.peekExact();
      if (!type(character)
          && !type(Character.toUpperCase(character))
          && !type(Character.toLowerCase(character))) {
        return line.reject(
            ErrorCode.BAD_CHARACTER,
            Characters.describe(character)
                + " is not on the keypad of "
                + keypad.dialect()
                + "; remove it, or use another dialect.");
      }
    }
    control(Control.SEND).ifPresent(strokes::add);
    out.append(notation.write(strokes));
    return null;
  }

  /** Types a character in the nearest mode that has it. */
  private boolean type(int character) {
    if (keypad.isLiteral(character) && notation.canWrite(Stroke.literal(character))) {
      return strokes.add(Stroke.literal(character));
    }
    for (int switches = 0; switches < modes.size(); switches++) {
      int index = (modeIndex + switches) % modes.size();
      Stroke stroke = find(character, modes.get(index));
      if (stroke != null && switchModes(switches)) {
        modeIndex = index;
        return strokes.add(stroke);
      }
    }
    return false;
  }

  private boolean switchModes(int times) {
    Optional<Stroke> modeKey = times == 0 ? Optional.empty() : control(Control.MODE);
    modeKey.ifPresent(stroke -> strokes.addAll(Collections.nCopies(times, stroke)));
    return times == 0 || modeKey.isPresent();
  }

  private @Nullable Stroke find(int character, Mode mode) {
    for (Key key : keypad.keys()) {
      int[] cycle = key.cycle(mode);
      for (int i = 0; i < cycle.length; i++) {
        if (cycle[i] == character && notation.canWrite(new Stroke(key.name(), i + 1))) {
          return new Stroke(key.name(), i + 1);
        }
      }
    }
    return null;
  }

  private Optional<Stroke> control(Control control) {
    return keypad.keys().stream()
        .filter(key -> key.control() == control)
        .map(key -> new Stroke(key.name(), 1))
        .filter(notation::canWrite)
        .findFirst();
  }
}
