package dev.multitap.text;

import java.util.Collection;
import java.util.Comparator;
import java.util.Optional;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;

/** Finds the name that was meant. */
public final class Typos {
  private Typos() {}

  /** The known name that is fewest edits away, if one is within so many. */
  public static Optional<String> nearest(String typed, Collection<String> known, int maxEdits) {
    DamerauLevenshteinDistance distance = new DamerauLevenshteinDistance(maxEdits);
    return known.stream()
        .filter(other -> Math.abs(other.length() - typed.length()) <= maxEdits)
        .filter(other -> distance.apply(typed, other) >= 0)
        .sorted()
        .min(Comparator.comparing(other -> distance.apply(typed, other)));
  }
}
