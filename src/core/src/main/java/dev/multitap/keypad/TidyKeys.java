package dev.multitap.keypad;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A pasted message, tidied for a dialect to read strictly. The fillers chosen as gaps become plain
 * gaps, and each other one becomes a space or a {@linkplain Placeholders placeholder}.
 *
 * <p>Costs are negative natural logarithms of chances, so that they add up.
 */
final class TidyKeys {
  /** The cost of a gap that is unlike the usual one. */
  private static final double ODD_GAP = 4;

  private static final double PUNCTUATION_AS_GAP = 8;

  /** The cost of each distinct filler that is copied from between the keys. */
  private static final double NEW_COPY = 3;

  /**
   * The cost when an exact dialect must ignore a # or *. It favours dialects in which that key is a
   * space or a control. Inferred dialects do not pay it, as they have no such rival.
   */
  private static final double IGNORED_KEY = 3.5;

  /**
   * The cost of reading keys as T9 or run-together when they are spaced like multi-tap: with gaps,
   * or with a space after every run of a key.
   */
  private static final double LIKE_MULTI_TAP = 3;

  private static final double RANDOM_DIGIT = StrictMath.log(10);
  private static final double RANDOM_LETTER = StrictMath.log(27);
  private static final double RANDOM_BREAK = 2;

  private final Notation notation;
  private final boolean inferred;
  private final boolean isRunTogether;
  private final String usualGap;
  private final StringBuilder keys = new StringBuilder();
  private final List<String> copies = new ArrayList<>();
  private final Set<String> breaks = new HashSet<>();
  private double cost;
  private double randomCost;

  /** Of the places where a gap is optional, how many have one and how many have none. */
  private int gapped;

  private int touching;
  private boolean differentKeysTouch;
  private boolean hashOrStarSplitsWords;

  TidyKeys(Pieces pieces, List<String> gaps, Notation notation) {
    this.notation = notation;
    this.inferred = notation instanceof Inferred;
    this.usualGap = gaps.isEmpty() ? "" : gaps.get(0);
    Set<String> allGaps = new HashSet<>(gaps);
    List<String> groups = pieces.groups();
    this.isRunTogether = inferred && pieces.groupsTouch();
    for (int i = 0; i <= groups.size(); i++) {
      String filler = pieces.fillers().get(i);
      if (pieces.startsLine(i) || pieces.endsLine(i)) {
        addEdge(filler, pieces.startsLine(i));
      } else if (filler.isEmpty()) {
        touching++;
        differentKeysTouch |= !startAlike(groups, i);
      } else if (allGaps.contains(filler) && endsLabel(filler, startAlike(groups, i))) {
        addLabelEnd(filler);
      } else if (allGaps.contains(filler)) {
        addGap(filler, startAlike(groups, i));
      } else {
        addBreak(filler);
      }
      if (i < groups.size() && isSeparatorAtEdge(pieces, i)) {
        cost += costAtEdge(groups.get(i));
      } else if (i < groups.size()) {
        addGroup(groups.get(i));
      }
    }
    cost += costOfMixing(gapped, touching);
    cost +=
        inferred && (gapped > 0 || (!breaks.isEmpty() && !differentKeysTouch)) ? LIKE_MULTI_TAP : 0;
  }

  private static boolean startAlike(List<String> groups, int second) {
    return groups.get(second - 1).charAt(0) == groups.get(second).charAt(0);
  }

  /** Whether a group is a # or * that types a space at a line's start or end. It is dropped. */
  private boolean isSeparatorAtEdge(Pieces pieces, int group) {
    return (pieces.startsLine(group) || pieces.endsLine(group + 1))
        && isSeparator(pieces.groups().get(group));
  }

  private boolean isSeparator(String group) {
    Key key = hasHashOrStar(group) ? notation.keypad().key(group.codePointAt(0)) : null;
    return key != null
        && Arrays.equals(key.cycle(notation.keypad().definition().modes().get(0)), new int[] {' '});
  }

  byte[] keys() {
    return keys.toString().getBytes(UTF_8);
  }

  /** What the placeholders stand for. */
  List<String> copies() {
    return copies;
  }

  /** How unusual it is to write a text in this way. */
  double cost() {
    return cost;
  }

  /** The cost of the whole message, if it is random keys that are written in this way. */
  double costAsRandomKeys() {
    return cost + randomCost;
  }

  private void addGroup(String group) {
    keys.append(group);
    randomCost += inferred ? RANDOM_DIGIT : RANDOM_LETTER;
    Key key = notation.keypad().key(Characters.fold(group.codePointAt(0)));
    hashOrStarSplitsWords |= isSeparator(group);
    if (key != null && key.control() != null) {
      // A control leaves no trace in the text, so the language model cannot weigh it.
      cost +=
          switch (key.control()) {
            case PAUSE, SEND -> 1;
            case MODE, DIGIT, LEFT, RIGHT -> 3;
            case BACKSPACE -> 3 + RANDOM_LETTER;
          };
    }
  }

  private void addGap(String filler, boolean withinOneKey) {
    keys.append(inferred ? "" : notation.keypad().gap());
    gapped += inferred || !withinOneKey ? 1 : 0;
    if (!filler.equals(usualGap)) {
      boolean wouldBeCopied = !Filler.between(filler, usualGap).isBlank();
      cost += (wouldBeCopied ? PUNCTUATION_AS_GAP : ODD_GAP) + costOfIgnoredKeys(filler);
    }
  }

  /**
   * Whether a gap with a # or * marks a break in the text. One that does not stand between all the
   * letters was pressed on purpose. It may only end a label, with no spaces between the other
   * words, so it becomes a copied space that the model does not see as a typed one.
   */
  private boolean endsLabel(String filler, boolean withinOneKey) {
    return hasHashOrStar(filler) && (isRunTogether || (!filler.equals(usualGap) && !withinOneKey));
  }

  private void addLabelEnd(String filler) {
    keys.append(Placeholders.COPY);
    copies.add(" ");
    cost += inferred ? NEW_COPY : costOfIgnoredKeys(filler);
    hashOrStarSplitsWords = true;
    randomCost += RANDOM_BREAK;
  }

  private void addBreak(String filler) {
    String kept = Filler.between(filler, usualGap);
    boolean isNew = breaks.add(filler);
    hashOrStarSplitsWords |= hasHashOrStar(filler);
    cost += costOfIgnoredKeys(filler);
    randomCost += RANDOM_BREAK;
    if (kept.isBlank()) {
      keys.append(inferred ? ' ' : Placeholders.SPACE);
    } else if (kept.length() == 1 && Placeholders.LITERALS.contains(kept)) {
      keys.append(kept);
    } else {
      boolean endsSentence = kept.endsWith(". ") || kept.endsWith("! ") || kept.endsWith("? ");
      keys.append(endsSentence ? Placeholders.COPY_THAT_ENDS_SENTENCE : Placeholders.COPY);
      copies.add(kept);
      cost += !endsSentence && isNew ? NEW_COPY : 0;
    }
  }

  private void addEdge(String filler, boolean atStart) {
    String kept = filler.isEmpty() ? "" : Filler.atEdge(filler, usualGap, atStart);
    cost += costAtEdge(filler);
    if (!kept.isEmpty()) {
      keys.append(Placeholders.COPY);
      copies.add(kept);
    }
  }

  /** A # or * at a line's edge costs nothing if one has already separated words. */
  private double costAtEdge(String text) {
    return hashOrStarSplitsWords ? 0 : costOfIgnoredKeys(text);
  }

  private double costOfIgnoredKeys(String filler) {
    return !inferred && hasHashOrStar(filler) ? IGNORED_KEY : 0;
  }

  private static boolean hasHashOrStar(String text) {
    return text.contains("#") || text.contains("*");
  }

  /**
   * People write gaps either everywhere or only where they must. A mix of the two is less likely:
   * its cost is the logarithm of the number of ways to choose how many places differ, and which.
   */
  private static double costOfMixing(int some, int others) {
    int fewer = Math.min(some, others);
    int places = some + others;
    double cost = fewer == 0 ? 0 : StrictMath.log(places);
    for (int i = 0; i < fewer; i++) {
      cost += StrictMath.log((places - i) / (i + 1.0));
    }
    return cost;
  }
}
