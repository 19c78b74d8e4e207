package dev.multitap.keypad;

import dev.multitap.language.Choices;
import dev.multitap.language.Guesses;
import dev.multitap.language.LanguageModel;
import dev.multitap.text.Blanks;
import java.util.ArrayList;
import java.util.Arrays;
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
  static final int MAX_MESSAGE_BYTES = 8 * 1024;
  private static final String LITERALS = ".,?!'{}_";

  private final Keypad keypad;
  private final boolean onePressEach;

  /**
   * For each key, what a press could type if it is the last of its run, the last but one, and so
   * on. The list's last element holds for all earlier presses.
   */
  private final Map<Key, List<Choices>> choices = new HashMap<>();

  /** What each position of a message could type, or why the message cannot be read. */
  record Lattice(List<Choices> positions, @Nullable Rejection rejection) {}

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
  static Text likeliest(Keypad keypad, List<Choices> positions, int top) {
    Definition dialect = keypad.definition();
    LanguageModel model = dialect.language().model();
    Guesses guesses = model.guess(positions, top);
    double trust = model.trust().power(dialect.notation() == Kind.T9);
    return new Text(
        keypad.dialect(), Confidence.readings(guesses.best(), guesses.logTotal(), trust));
  }

  @Override
  public Keypad keypad() {
    return keypad;
  }

  @Override
  public int maxMessageBytes() {
    return MAX_MESSAGE_BYTES;
  }

  @Override
  public Result read(byte[] message, int top) {
    Lattice lattice = lattice(message);
    return lattice.rejection() != null
        ? lattice.rejection()
        : likeliest(keypad, lattice.positions(), top);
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
    line.skip(this::partsWords);
    int lineStart = positions.size();
    boolean afterGap = false;
    while (!line.atEnd()) {
      int first = positions.size();
      Rejection fault = addNext(line, positions);
      if (fault != null) {
        return fault;
      }
      // A gap is one space however long it is, and none beside the space key.
      if (afterGap
          && first > lineStart
          && !positions.get(first - 1).isSpace()
          && (first == positions.size() || !positions.get(first).isSpace())) {
        positions.add(first, Choices.only(' '));
      }
      afterGap = line.skip(this::partsWords) > 0;
    }
    return null;
  }

  /** Passes one literal, one pause or one run of a key. */
  private @Nullable Rejection addNext(Cursor line, List<Choices> positions) {
    Key key = keypad.key(line.peek());
    if (key == null) {
      if (!keypad.isLiteral(line.peekExact())) {
        return keypad.badCharacter(line);
      }
      positions.add(Placeholders.choices(line.peekExact()));
      line.advance();
    } else if (key.control() != null) {
      line.advance();
    } else {
      List<Choices> byPressesLeft = choices.get(key);
      if (byPressesLeft == null) {
        return keypad.unmapped(line, line.offset(), key.name());
      }
      for (int left = keypad.skipPresses(line, key); left > 0; left--) {
        positions.add(byPressesLeft.get(Math.min(left, byPressesLeft.size()) - 1));
      }
    }
    return null;
  }

  private boolean partsWords(int character) {
    return Blanks.isSpace(character)
        || (onePressEach && (character == '-' || character == '/') && keypad.isGap(character));
  }
}
