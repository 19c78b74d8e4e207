package dev.multitap.keypad;

import dev.multitap.keypad.Definition.Control;
import dev.multitap.keypad.Definition.Mode;
import dev.multitap.lists.Speller;
import dev.multitap.text.Blanks;
import dev.multitap.text.PlainLetters;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Works out the strokes that type a text, for a notation to write down. */
final class Encoder {
  private final Notation notation;
  private final Keypad keypad;
  private final List<Stroke> strokes = new ArrayList<>();
  private Shift shift;

  private Encoder(Notation notation) {
    this.notation = notation;
    this.keypad = notation.keypad();
    this.shift = Shift.atLineStart(keypad.definition());
  }

  static Result encode(byte[] text, Notation notation) {
    Definition definition = notation.keypad().definition();
    Lines lines = Lines.of(text, character -> character == Blanks.BYTE_ORDER_MARK, false);
    int count = lines.lines().size();
    if (count > 1 && definition.notation() == Notation.Kind.KEY_LOG) {
      return lines.lines().get(1).reject(ErrorCode.BAD_CHARACTER, KeyLog.ONE_LINE);
    }
    Result keys =
        lines.join(definition.name(), (line, out) -> new Encoder(notation).writeLine(line, out));
    return keys instanceof Text body && definition.countLine()
        ? new Text(definition.name(), count + "\n" + body.text())
        : keys;
  }

  /** One press for each letter and digit. Any other character is copied, or else dropped. */
  static Result encodeLetters(byte[] text, Keypad keypad, Speller speller, boolean copiesOthers) {
    return Lines.of(text, Blanks::isSpace, false)
        .join(
            keypad.dialect(),
            (line, keys) -> {
              for (line.skip(next -> next == Blanks.BYTE_ORDER_MARK);
                  !line.atEnd();
                  line.advance()) {
                int character = line.peekExact();
                Optional<String> written =
                    Speller.isTyped(character)
                        ? speller.keys(character)
                        : Optional.of(copiesOthers ? Character.toString(character) : "");
                if (written.isEmpty()) {
                  return notOnKeypad(line, keypad);
                }
                keys.append(written.get());
              }
              return null;
            });
  }

  private static Rejection notOnKeypad(Cursor line, Keypad keypad) {
    return line.reject(
        ErrorCode.BAD_CHARACTER,
        Characters.describe(line.peekExact())
            + " is not on the keypad of "
            + keypad.dialect()
            + "; remove it, or use another dialect.");
  }

  private @Nullable Rejection writeLine(Cursor line, StringBuilder out) {
    line.skip(character -> character == Blanks.BYTE_ORDER_MARK);
    while (!line.atEnd()) {
      if (!(keypad.definition().script().covers(line.peekExact())
          ? typeSpelled(line)
          : typeNext(line))) {
        return notOnKeypad(line, keypad);
      }
    }
    if (keypad.definition().notation().isExact()) {
      control(Control.SEND).ifPresent(strokes::add);
    }
    out.append(notation.write(strokes));
    return null;
  }

  /** Types the next character, in the other case if need be. If it cannot, the cursor stays. */
  private boolean typeNext(Cursor line) {
    int exact = line.peekExact();
    boolean typed =
        typeInAnyCase(Blanks.isSpace(exact) && !keypad.isLiteral(exact) ? ' ' : exact)
            || typeAsPlainLetters(exact);
    if (typed) {
      line.advance();
    }
    return typed;
  }

  /** Types a run of the script's characters. If it cannot type one, the cursor stops before it. */
  private boolean typeSpelled(Cursor line) {
    Script script = keypad.definition().script();
    for (String letters : script.spell(line.copy().take(script::covers))) {
      if (!letters.codePoints().allMatch(this::typeInAnyCase)) {
        return false;
      }
      line.advance();
    }
    return true;
  }

  /**
   * In T9, types a letter that the keypad lacks without its accent, such as É as E. Little is lost,
   * since T9 only says which key a letter is on.
   */
  private boolean typeAsPlainLetters(int character) {
    return keypad.definition().notation() == Notation.Kind.T9
        && PlainLetters.isLetter(character)
        && PlainLetters.of(character, letter -> find(letter, Mode.UPPER) != null)
            .filter(letters -> letters.codePoints().allMatch(this::typeInAnyCase))
            .isPresent();
  }

  private boolean typeInAnyCase(int character) {
    return type(character)
        || type(Character.toUpperCase(character))
        || type(Character.toLowerCase(character));
  }

  private boolean type(int character) {
    boolean typed =
        (keypad.isLiteral(character)
                && notation.canWrite(Stroke.literal(character))
                && strokes.add(Stroke.literal(character)))
            || typeInNearestMode(character)
            || typeAsOwnKey(character);
    if (typed) {
      shift = shift.after(character);
    }
    return typed;
  }

  private boolean typeInNearestMode(int character) {
    Shift next = shift;
    // Tries every mode. That may take one more press, since the first may only cancel the capital
    // at a sentence's start.
    for (int presses = 0; presses <= shift.modes().size(); presses++) {
      Stroke stroke = find(character, next.mode());
      if (stroke != null && pressModeKey(presses)) {
        shift = next;
        return strokes.add(stroke);
      }
      next = next.afterModeKey();
    }
    return false;
  }

  private boolean pressModeKey(int times) {
    Optional<Stroke> modeKey = times == 0 ? Optional.empty() : control(Control.MODE);
    modeKey.ifPresent(stroke -> strokes.addAll(Collections.nCopies(times, stroke)));
    return times == 0 || modeKey.isPresent();
  }

  private boolean typeAsOwnKey(int character) {
    Stroke own = new Stroke(Character.toString(character), 1);
    Optional<Stroke> digitKey =
        control(Control.DIGIT)
            .filter(any -> keypad.key(own.key()) != null && notation.canWrite(own));
    digitKey.ifPresent(stroke -> strokes.addAll(List.of(stroke, own)));
    return digitKey.isPresent();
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
