package dev.multitap.language;

import java.util.List;
import java.util.Optional;

/**
 * How likely a text is: word trigrams, and letter n-grams for words that they do not know.
 * Immutable, and safe to share between threads.
 */
public final class LanguageModel {
  // Symbols of the n-grams. Letters are their own code points, and words count up from FIRST_WORD.
  static final int START = 0;
  static final int END = 1;
  static final int UNKNOWN = 2;
  static final int FIRST_WORD = 3;

  final Lexicon lexicon;
  final Ngrams words;
  final Ngrams letters;

  private final Trust trust;
  private final Accents accents;

  /** For each word, its lowest cost after any history. */
  private final short[] leastCosts;

  LanguageModel(Lexicon lexicon, Ngrams words, Ngrams letters, Trust trust) {
    this.trust = trust;
    this.accents = new Accents(letters.trie);
    this.lexicon = lexicon;
    this.words = words;
    this.letters = letters;
    this.leastCosts = words.leastCosts();
  }

  public Trust trust() {
    return trust;
  }

  /**
   * Positions of one character each, as they may have been before they lost their accents. Empty if
   * they have an accent, or none can have had one.
   */
  public Optional<List<Choices>> allowingAccents(List<Choices> certain) {
    return accents.allow(certain);
  }

  /** The likeliest texts that take one choice after another, from the first position to the end. */
  public Guesses guess(List<Choices> positions, int top) {
    return guess(positions, top, Double.NEGATIVE_INFINITY).orElseThrow();
  }

  /**
   * The same, but the search gives up as soon as it is plain that no text will reach the
   * probability whose natural logarithm is {@code logFloor}.
   */
  public Optional<Guesses> guess(List<Choices> positions, int top, double logFloor) {
    // The cast turns no floor into the largest budget there is.
    Node end = Search.run(this, positions, (int) (-logFloor * Cost.NAT));
    return Optional.ofNullable(end)
        .map(node -> new Guesses(node.bestTexts(top), Cost.logProbability(node.total)));
  }

  /** Whether words are written in Chinese characters, with no spaces, and not as they are typed. */
  boolean writesCharacters() {
    return lexicon.packedTexts.length > 0;
  }

  int leastCost(int word) {
    return leastCosts[word] * Ngrams.GRAIN;
  }

  /** Words are known without their apostrophes, because most keypads have none. */
  static boolean isApostrophe(int character) {
    return character == '\'' || character == '’';
  }

  static boolean endsSentence(int character) {
    return ".?!。？！\n\r".indexOf(character) >= 0;
  }
}
