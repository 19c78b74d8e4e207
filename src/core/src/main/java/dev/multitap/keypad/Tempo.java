package dev.multitap.keypad;

import java.util.List;
import java.util.stream.IntStream;

/** Finds the groups in presses by their own rhythm, where no timeout is known. */
final class Tempo {
  /** A pause between letters is at least this much longer than any within one. */
  private static final double CONTRAST = 1.6;

  /** Added to each pause, so that the jitter of very short ones makes no contrast. */
  private static final int JITTER_MILLIS = 20;

  private Tempo() {}

  /**
   * Writes the keys with a space between groups. If the pauses show multi-tap's rhythm of quick
   * presses and longer waits, the result is like {@code 44 444}. If they are even, as in T9, the
   * keys run together.
   *
   * @param pauses for each key but the first, the pause before it
   */
  static String write(List<String> keys, long[] pauses) {
    long[] inRuns = sorted(keys, pauses, true);
    long[] betweenKeys = sorted(keys, pauses, false);
    int brief = 1;
    while (brief < inRuns.length && !isLong(inRuns[brief], inRuns[brief - 1])) {
      brief++;
    }
    // If the typist moves to another key as fast as they repeat one, they pause only between two
    // letters on the same key. A change of key then gets no space.
    boolean pausesAtKeyChanges =
        inRuns.length > 0
            && betweenKeys.length > 0
            && isLong(betweenKeys[betweenKeys.length / 2], inRuns[brief - 1]);
    StringBuilder line = new StringBuilder(keys.get(0));
    for (int i = 1; i < keys.size(); i++) {
      boolean parted =
          keys.get(i).equals(keys.get(i - 1))
              ? pauses[i - 1] > inRuns[brief - 1]
              : pausesAtKeyChanges;
      line.append(parted ? " " : "").append(keys.get(i));
    }
    return line.toString();
  }

  private static boolean isLong(long pause, long brief) {
    return pause + JITTER_MILLIS >= CONTRAST * (brief + JITTER_MILLIS);
  }

  /** The pauses between presses of the same key, or else of different ones. */
  private static long[] sorted(List<String> keys, long[] pauses, boolean same) {
    return IntStream.range(0, pauses.length)
        .filter(i -> keys.get(i).equals(keys.get(i + 1)) == same)
        .mapToLong(i -> pauses[i])
        .sorted()
        .toArray();
  }
}
