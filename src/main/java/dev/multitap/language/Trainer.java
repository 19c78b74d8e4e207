package dev.multitap.language;

import java.io.IOException;
import java.io.OutputStream;
import java.text.Normalizer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Makes a language model from plain text. */
public final class Trainer {
  /** A longer run of letters is noise, or a script without spaces. */
  static final int MAX_WORD_LENGTH = 40;

  private static final int WORD_ORDER = 3;
  private static final int LETTER_ORDER = 4;

  private final Map<String, Integer> symbols = new LinkedHashMap<>();
  private final NgramBuilder trigrams = new NgramBuilder(WORD_ORDER);
  private long wordCount;

  public Trainer() {}

  /**
   * Learns from a text. Line ends and full stops end sentences; case and apostrophes are dropped.
   */
  public void add(String text) {
    IntStream.Builder sentence = IntStream.builder();
    StringBuilder word = new StringBuilder();
    for (int character :
        Normalizer.normalize(text + "\n", Normalizer.Form.NFC).codePoints().toArray()) {
      if (LanguageModel.isLetter(character)) {
        word.appendCodePoint(Character.toUpperCase(character));
      } else if (!LanguageModel.isApostrophe(character)) {
        if (!word.isEmpty() && word.length() <= MAX_WORD_LENGTH) {
          sentence.add(
              symbols.computeIfAbsent(
                  word.toString(), next -> LanguageModel.FIRST_WORD + symbols.size()));
        }
        word.setLength(0);
        if (LanguageModel.endsSentence(character)) {
          count(sentence.build().toArray());
          sentence = IntStream.builder();
        }
      }
    }
  }

  /** How many words it has read. */
  public long words() {
    return wordCount;
  }

  /** How many of them are different. */
  public int vocabulary() {
    return symbols.size();
  }

  /** Writes the model. Call it once, after at least one word. */
  public void write(OutputStream out) throws IOException {
    trigrams.countContexts();
    ModelFile.write(finish(0), out);
  }

  /** The model, less the n-grams that gain under {@code leastGain}. */
  LanguageModel finish(double leastGain) {
    // By Good and Turing, new words are about as common as those seen just once.
    long seenOnce = trigrams.root.children().stream().filter(gram -> gram.count == 1).count();
    trigrams.root.grow(LanguageModel.UNKNOWN).count = Math.max(1, seenOnce / 4.0);
    trigrams.estimate();
    trigrams.prune(leastGain);
    List<String> vocabulary = List.copyOf(symbols.keySet());
    return new LanguageModel(
        Lexicon.of(Lexicon.entries(vocabulary)), trigrams.build(), spellingModel(vocabulary));
  }

  /** A letter model of how these words are spelled. */
  static Ngrams spellingModel(List<String> words) {
    NgramBuilder letters = new NgramBuilder(LETTER_ORDER);
    words.forEach(word -> letters.count(word.codePoints().toArray()));
    letters.countContexts();
    letters.estimate();
    return letters.build();
  }

  private void count(int[] sentence) {
    if (sentence.length > 0) {
      trigrams.count(sentence);
      wordCount += sentence.length;
    }
  }
}
