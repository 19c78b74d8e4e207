package dev.multitap.language;

import org.jspecify.annotations.Nullable;

/** The beams of one search, two for each position, and the rules for dropping a path early. */
final class Beams {
  private static final int CAPACITY = 8;

  /** A syllable is many Chinese words, and only the next word tells them apart. */
  private static final int CAPACITY_FOR_CHARACTERS = 16;

  /** The least that the rest of a word is taken to cost. */
  private static final int REST_OF_WORD = 4 * Cost.NAT;

  /** How far a path may overspend its part of the budget, since a text may begin with a name. */
  private static final int SLACK = 25 * Cost.NAT;

  private final Choices[] positions;
  private final int budget;
  private final int wordCapacity;
  private final @Nullable Beam[] betweenWords;
  private final @Nullable Beam[] insideWord;

  /** The next position that has no letter, where the present word must end. */
  private int wordEnd;

  /** The furthest position that has a beam. */
  private int furthest;

  Beams(Choices[] positions, int budget, boolean forCharacters) {
    this.positions = positions;
    this.budget = budget;
    this.wordCapacity = forCharacters ? CAPACITY_FOR_CHARACTERS : CAPACITY;
    this.betweenWords = new Beam[positions.length + 1];
    this.insideWord = new Beam[positions.length + 1];
  }

  Beam betweenWords(int position) {
    return beam(betweenWords, position, wordCapacity);
  }

  Beam insideWord(int position) {
    return beam(insideWord, position, CAPACITY);
  }

  /** Notes that the search has come to this position. */
  void moveTo(int position) {
    while (wordEnd < position || (wordEnd < positions.length && positions[wordEnd].hasLetter)) {
      wordEnd++;
    }
  }

  /** Whether no path has got as far as this position. */
  boolean areSpent(int position) {
    for (int ahead = position; ahead <= furthest; ahead++) {
      if (hasPaths(betweenWords[ahead]) || hasPaths(insideWord[ahead])) {
        return false;
      }
    }
    return true;
  }

  void release(int position) {
    betweenWords[position] = null;
    insideWord[position] = null;
  }

  private static boolean hasPaths(@Nullable Beam beam) {
    return beam != null && beam.size() > 0;
  }

  private Beam beam(@Nullable Beam[] beams, int position, int capacity) {
    Beam beam = beams[position];
    if (beam == null) {
      long part = (long) budget * position / Math.max(1, positions.length);
      beam = new Beam(capacity, (int) Math.min(budget, part + SLACK + budget / 8));
      beams[position] = beam;
      furthest = Math.max(furthest, position);
    }
    // A path within a word must yet get into the beam at the word's end, which the known words fill
    // early. Dropping those that cannot spares most of the work on unknown and joined words.
    Beam atWordEnd = betweenWords[wordEnd];
    if (position < wordEnd && atWordEnd != null && atWordEnd.size() > 0) {
      beam.lowerLimit(atWordEnd.limit() - REST_OF_WORD);
    }
    return beam;
  }
}
