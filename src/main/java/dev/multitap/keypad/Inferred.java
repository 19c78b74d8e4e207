package dev.multitap.keypad;

import dev.multitap.language.Guesses;
import dev.multitap.language.LanguageModel.Choice;
import dev.multitap.writing.Blanks;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The notations that lose information: run-together has no pauses, and T9 has one press a letter.
 * Both list what each press could type, and leave the choice to a language model.
 */
final class Inferred implements Notation {
  static final int MAX_MESSAGE_BYTES = 8 * 1024;
  private static final double TRUST = 0.7;

  /** The search drops unlikely readings unseen, so it can never be certain. */
  private static final int MOST_THOUSANDTHS = 999;

  private static final String LITERALS = ".,?!'{}_";
  private static final List<Choice> SPACE = List.of(new Choice(' ', 1));

  private final Keypad keypad;
  private final boolean onePressEach;

  /** What each position of a message could type, or why the message cannot be read. */
  record Lattice(List<List<Choice>> positions, @Nullable Rejection rejection) {}

  Inferred(Definition definition) {
    this.keypad = new Keypad(definition, LITERALS);
    this.onePressEach = definition.notation() == Kind.T9;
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
    if (lattice.rejection() != null) {
      return lattice.rejection();
    }
    Guesses guesses = keypad.definition().language().get().guess(lattice.positions(), top);
    return new Text(keypad.dialect(), readings(guesses.best(), guesses.logTotal()));
  }

  /**
   * Each guess with its share of the total, in thousandths. The total lacks what the search
   * dropped, so no share may exceed the one ranked above it, or what those above have left.
   */
  static List<Reading> readings(List<Guesses.Guess> guesses, double logTotal) {
    List<Reading> readings = new ArrayList<>();
    int left = 1000;
    int share = MOST_THOUSANDTHS;
    for (Guesses.Guess guess : guesses) {
      int estimate = (int) (1000 * doubt(StrictMath.exp(guess.logProbability() - logTotal)));
      share = Math.min(estimate, Math.min(share, left));
      left -= share;
      readings.add(new Reading(guess.text(), share / 1000.0));
    }
    return readings;
  }

  /**
   * A model is too sure of text unlike its sources, so odds in a guess's favour are scaled down.
   */
  private static double doubt(double share) {
    return share <= 0.5 ? share : 1 / (1 + StrictMath.pow(Math.max(0, 1 / share - 1), TRUST));
  }

  @Override
  public String write(List<Stroke> strokes) {
    return strokes.stream()
        .map(onePressEach ? Stroke::key : Stroke::repeated)
        .collect(Collectors.joining());
  }

  Lattice lattice(byte[] message) {
    Lines lines = Lines.of(message, Blanks::isSpace, keypad.definition().countLine());
    List<List<Choice>> positions = new ArrayList<>();
    Rejection fault = lines.rejection();
    for (int i = 0; fault == null && i < lines.lines().size(); i++) {
      if (i > 0) {
        positions.add(List.of(new Choice('\n', 1)));
      }
      fault = addLine(lines.lines().get(i), positions);
    }
    return new Lattice(positions, fault);
  }

  private @Nullable Rejection addLine(Cursor line, List<List<Choice>> positions) {
    line.skip(Blanks::isSpace);
    int lineStart = positions.size();
    boolean afterWhiteSpace = false;
    while (!line.atEnd()) {
      int start = line.offset();
      int first = positions.size();
      Key key = keypad.key(line.peek());
      if (key == null) {
        if (!keypad.isLiteral(line.peekExact())) {
          return keypad.badCharacter(line);
        }
        positions.add(List.of(new Choice(line.peekExact(), 1)));
        line.advance();
      } else if (key.control() != null) {
        line.advance();
      } else {
        int[] cycle = key.cycle(keypad.definition().modes().get(0));
        if (cycle.length == 0) {
          return keypad.unmapped(line, start, key.name());
        }
        addRun(cycle, keypad.skipPresses(line, key), positions);
      }
      // White space is one space however long it is, and none beside the space key.
      if (afterWhiteSpace
          && first > lineStart
          && !positions.subList(first - 1, Math.min(first + 1, positions.size())).contains(SPACE)) {
        positions.add(first, SPACE);
      }
      afterWhiteSpace = line.skip(Blanks::isSpace) > 0;
    }
    return null;
  }

  private void addRun(int[] cycle, int presses, List<List<Choice>> positions) {
    List<Choice> all =
        IntStream.range(0, cycle.length)
            .mapToObj(i -> new Choice(cycle[i], onePressEach ? 1 : i + 1))
            .toList();
    for (int rest = presses; rest > 0; rest--) {
      positions.add(onePressEach || rest >= all.size() ? all : all.subList(0, rest));
    }
  }
}
