package dev.multitap.keypad;

import dev.multitap.keypad.Definition.Control;
import dev.multitap.language.Choices;
import dev.multitap.text.Blanks;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The notations that lose information: run-together has no pauses, and T9 has one press a letter.
 * Both list what each press could type, and leave the choice to a language model.
 */
final class Inferred implements Notation {

  private static final String LITERALS = ".,?!'{}_";
  private static final Run SPACE = new Run(List.of(Choices.only(' ')), 1);

  private final Keypad keypad;
  private final boolean onePressEach;

  /**
   * For each key, what a press could type if it is the last of its run, the last but one, and so
   * on. The list's last element holds for all earlier presses.
   */
  private final Map<Key, List<Choices>> choices = new HashMap<>();

  /** What each position of a message could type, or why the message cannot be read. */
  record Lattice(List<Choices> positions, @Nullable Rejection rejection) {}

  /** Presses of one key in a row, or one literal. */
  private record Run(List<Choices> byPressesLeft, int presses) {
    boolean isSpace() {
      return byPressesLeft.get(0).isSpace();
    }
  }

  Inferred(Definition definition, String moreLiterals) {
    this.keypad = new Keypad(definition, LITERALS + moreLiterals);
    this.onePressEach = definition.notation() == Kind.T9;
    for (Key key : keypad.keys()) {
      int[] cycle = key.cycle(definition.modes().get(0));
      if (cycle.length > 0) {
        choices.put(key, onePressEach ? List.of(Choices.anyOf(cycle)) : byPressesLeft(cycle));
      }
    }
  }

  private static List<Choices> byPressesLeft(int[] cycle) {
    return IntStream.rangeClosed(1, cycle.length)
        .mapToObj(left -> Choices.ofGrowingSpan(Arrays.copyOf(cycle, left)))
        .toList();
  }

  /** The likeliest texts in a dialect's language, each with its confidence. */
  static Text likeliest(Definition dialect, List<Choices> positions, int top) {
    return Confidence.text(dialect, dialect.language().model().guess(positions, top));
  }

  @Override
  public Keypad keypad() {
    return keypad;
  }

  @Override
  public Result read(byte[] message, int top) {
    Lattice lattice = lattice(message);
    return lattice.rejection() != null
        ? lattice.rejection()
        : likeliest(keypad.definition(), lattice.positions(), top);
  }

  @Override
  public String write(List<Stroke> strokes) {
    return strokes.stream()
        .map(onePressEach ? Stroke::key : Stroke::repeated)
        .collect(Collectors.joining());
  }

  Lattice lattice(byte[] message) {
    Lines lines = Lines.of(message, this::partsWords, keypad.definition().countLine());
    List<Choices> positions = new ArrayList<>(message.length);
    Rejection fault = lines.rejection();
    for (int i = 0; fault == null && i < lines.lines().size(); i++) {
      if (i > 0) {
        positions.add(Choices.only('\n'));
      }
      fault = addLine(lines.lines().get(i), positions);
    }
    return new Lattice(positions, fault);
  }

  private @Nullable Rejection addLine(Cursor line, List<Choices> positions) {
    Deque<Run> runs = new ArrayDeque<>();
    line.skip(this::partsWords);
    for (boolean afterGap = false; !line.atEnd(); afterGap = line.skip(this::partsWords) > 0) {
      Key key = keypad.key(line.peek());
      Control control = key == null ? null : key.control();
      if (control == Control.SEND) {
        line.advance();
        line.skip(this::partsWords);
        if (!line.atEnd()) {
          return Screen.afterSend(line, line.offset());
        }
      } else if (control == Control.BACKSPACE) {
        line.advance();
        takeBackLetter(runs);
      } else {
        // A gap is one space however long it is, and none beside the space key.
        if (afterGap && !runs.isEmpty() && !runs.getLast().isSpace() && !typesSpace(key)) {
          runs.add(SPACE);
        }
        Rejection fault = addNext(line, key, runs);
        if (fault != null) {
          return fault;
        }
      }
    }
    for (Run run : runs) {
      for (int left = run.presses; left > 0; left--) {
        positions.add(run.byPressesLeft.get(Math.min(left, run.byPressesLeft.size()) - 1));
      }
    }
    return null;
  }

  /** Passes one literal, one pause or one run of a key. */
  private @Nullable Rejection addNext(Cursor line, @Nullable Key key, Deque<Run> runs) {
    if (key == null) {
      if (!keypad.isLiteral(line.peekExact())) {
        return keypad.badCharacter(line);
      }
      runs.add(new Run(List.of(Placeholders.choices(line.peekExact())), 1));
      line.advance();
    } else if (key.control() != null) {
      line.advance();
    } else {
      List<Choices> byPressesLeft = choices.get(key);
      if (byPressesLeft == null) {
        return keypad.unmapped(line, line.offset(), key.name());
      }
      runs.add(new Run(byPressesLeft, keypad.skipPresses(line, key)));
    }
    return null;
  }

  /**
   * Erases the last letter. A run is assumed to go through the key's whole cycle for each letter
   * but the last: 2222 is 222 and 2, so 222 is left. In T9 one press is erased.
   */
  private static void takeBackLetter(Deque<Run> runs) {
    Run last = runs.pollLast();
    if (last != null && last.presses > last.byPressesLeft.size()) {
      int presses = (last.presses - 1) % last.byPressesLeft.size() + 1;
      runs.add(new Run(last.byPressesLeft, last.presses - presses));
    }
  }

  private boolean typesSpace(@Nullable Key key) {
    List<Choices> byPressesLeft = choices.get(key);
    return byPressesLeft != null && byPressesLeft.get(0).isSpace();
  }

  private boolean partsWords(int character) {
    return Blanks.isSpace(character)
        || (onePressEach && (character == '-' || character == '/') && keypad.isGap(character));
  }
}
