package dev.multitap.keypad;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * A message cut into the groups of one dialect and the fillers, which are all that stands around
 * them. {@code [44, 444]} has two groups, and the fillers "[", ", " and "]".
 *
 * @param groups each a letter's keys, a control, a literal or a line end
 * @param fillers the one before each group, which may be empty, and the one after the last
 */
record Pieces(List<String> groups, List<String> fillers) {
  static final String LINE_END = "\n";

  /**
   * A filler that looks like text, as the x in 44x33x555x555, must occur this often to be a gap.
   */
  private static final int MIN_TEXT_GAPS = 3;

  static Pieces of(byte[] message, Surroundings around, Notation notation) {
    List<String> groups = new ArrayList<>();
    List<String> fillers = new ArrayList<>();
    Cursor cursor = new Cursor(message, around.start(), around.end());
    int fillerStart = 0;
    while (!cursor.atEnd()) {
      int start = cursor.offset();
      boolean endsLine = cursor.peek() == '\n' || cursor.peek() == '\r';
      if (skipNext(cursor, notation) || endsLine) {
        fillers.add(new String(message, fillerStart, start - fillerStart, UTF_8));
        groups.add(
            endsLine ? LINE_END : new String(message, start, cursor.offset() - start, UTF_8));
        fillerStart = cursor.offset();
      }
    }
    fillers.add(new String(message, fillerStart, message.length - fillerStart, UTF_8));
    return new Pieces(groups, fillers);
  }

  /** Passes a group or one other character. A digit is never filler, even if it types nothing. */
  private static boolean skipNext(Cursor cursor, Notation notation) {
    Keypad keypad = notation.keypad();
    Key key = keypad.key(cursor.peek());
    if (key != null && (key.isMapped() || Characters.isDigit(cursor.peek()))) {
      notation.skipGroup(key, cursor);
      return true;
    }
    boolean literal = keypad.definition().literals().indexOf(cursor.peekExact()) >= 0;
    cursor.advance();
    return literal;
  }

  boolean startsLine(int filler) {
    return filler == 0 || groups.get(filler - 1).equals(LINE_END);
  }

  boolean endsLine(int filler) {
    return filler == groups.size() || groups.get(filler).equals(LINE_END);
  }

  /** Whether any two groups have nothing between them. */
  boolean groupsTouch() {
    return IntStream.range(0, fillers.size())
        .anyMatch(i -> fillers.get(i).isEmpty() && !startsLine(i) && !endsLine(i));
  }

  /**
   * Guesses which fillers only separate letters. Each guess is a list of fillers, the commonest
   * first. For {@code 44-444 8-44}, one guess is "-" alone, which leaves the blank as a space.
   *
   * @param needsGaps whether the notation usually has gaps between its letters
   */
  Set<List<String>> choicesOfGaps(boolean needsGaps) {
    Map<String, Integer> counts = new LinkedHashMap<>();
    for (int i = 0; i < fillers.size(); i++) {
      if (!startsLine(i) && !endsLine(i)) {
        counts.merge(fillers.get(i), 1, Integer::sum);
      }
    }
    boolean groupsTouch = counts.remove("") != null;
    List<Map.Entry<String, Integer>> ranked = new ArrayList<>(counts.entrySet());
    ranked.removeIf(kind -> kind.getValue() < MIN_TEXT_GAPS && Filler.looksLikeText(kind.getKey()));
    ranked.sort(
        Comparator.comparing((Map.Entry<String, Integer> kind) -> -kind.getValue())
            .thenComparing(kind -> kind.getKey().length()));
    List<String> kinds = ranked.stream().map(Map.Entry::getKey).toList();

    Set<List<String>> choices = new LinkedHashSet<>();
    if (kinds.isEmpty() || groupsTouch || !needsGaps) {
      choices.add(List.of());
    }
    if (!kinds.isEmpty()) {
      choices.add(kinds.subList(0, 1));
    }
    if (kinds.size() > 1 && needsGaps) {
      choices.add(kinds.subList(0, 2));
      choices.add(kinds);
    }
    // Short words make spaces about as common as gaps, so the second commonest may be the gap.
    if (kinds.size() > 1 && 2 * ranked.get(1).getValue() >= ranked.get(0).getValue()) {
      choices.add(kinds.subList(1, 2));
    }
    return choices;
  }
}
