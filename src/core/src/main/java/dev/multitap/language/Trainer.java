package dev.multitap.language;

import dev.multitap.text.PlainLetters;
import java.io.IOException;
import java.io.OutputStream;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes a language model from plain text and lists of words, perhaps on top of another model. */
public final class Trainer {
  /** A longer run of letters is noise, or a script without spaces. */
  static final int MAX_WORD_LENGTH = 40;

  private static final int WORD_ORDER = 3;
  private static final int LETTER_ORDER = 4;

  /** Of the chances of single words, the part that goes to a list. */
  private static final double LIST_SHARE = 0.2;

  /** Beside the whole list, a word weighs no less, so that its cost can be stored. */
  private static final double LEAST_WEIGHT = 1e-12;

  private static final double BASE_SHARE = 0.5;

  private final @Nullable LanguageModel base;

  /** By spelling. */
  private final Map<String, Integer> symbols = new HashMap<>();

  private final List<Lexicon.Entry> entries = new ArrayList<>();
  private final Map<Integer, Double> listed = new TreeMap<>();
  private final NgramBuilder trigrams = new NgramBuilder(WORD_ORDER);
  private final BitSet seen = new BitSet();
  private int nextSymbol = LanguageModel.FIRST_WORD;
  private long wordCount;

  public Trainer() {
    this(null);
  }

  /** The base must write its words as they are typed. */
  public Trainer(@Nullable LanguageModel base) {
    this.base = base;
    if (base != null) {

      entries.addAll(base.lexicon.entries());
      // Of the words that a spelling may mean, the text is taken to mean the likeliest.
      entries.stream()
          .sorted(Comparator.comparingDouble(Lexicon.Entry::share))
          .forEach(entry -> symbols.put(entry.spelling(), entry.word()));
      nextSymbol = base.words.trie.highestSymbol + 1;
    }
  }

  /**
   * Learns from a text. Line ends and full stops end sentences; case and apostrophes are dropped.
   */
  public void add(String text) {
    forEachSentence(text, trigrams::count);
  }

  /** Learns the words of one entry in a list. Only the ratios of the weights matter. */
  public void addListed(String words, double weight) {
    forEachSentence(
        words,
        sentence ->
            IntStream.of(sentence).forEach(word -> listed.merge(word, weight, Double::sum)));
  }

  private void forEachSentence(String text, Consumer<int[]> action) {
    IntStream.Builder sentence = IntStream.builder();
    StringBuilder word = new StringBuilder();
    for (int character :
        Normalizer.normalize(text + "\n", Normalizer.Form.NFC).codePoints().toArray()) {
      if (PlainLetters.isLetter(character)) {
        word.appendCodePoint(Character.toUpperCase(character));
      } else if (!LanguageModel.isApostrophe(character)) {
        if (!word.isEmpty() && word.length() <= MAX_WORD_LENGTH) {
          sentence.add(symbolOf(word.toString()));
        }
        word.setLength(0);
        if (LanguageModel.endsSentence(character)) {
          Optional.of(sentence.build().toArray())
              .filter(words -> words.length > 0)
              .ifPresent(action);
          sentence = IntStream.builder();
        }
      }
    }
  }

  private int symbolOf(String spelling) {
    int symbol =
        symbols.computeIfAbsent(
            spelling,
            unknown -> {
              entries.add(new Lexicon.Entry(spelling, nextSymbol, 1, ""));
              return nextSymbol++;
            });
    seen.set(symbol);
    wordCount++;
    return symbol;
  }

  /** How many words it has read. */
  public long words() {
    return wordCount;
  }

  /** How many of them are different. */
  public int vocabulary() {
    return seen.cardinality();
  }

  /** Writes the model. Call it once, after at least one word. */
  public void write(OutputStream out) throws IOException {
    countContexts();
    ModelFile.write(finish(0), out);
  }

  void countContexts() {
    trigrams.countContexts();
  }

  /** The model, less the n-grams that gain under {@code leastGain}. */
  LanguageModel finish(double leastGain) {
    Gram root = trigrams.root;
    // By Good and Turing, new words are about as common as those seen just once.
    long seenOnce = root.children().stream().filter(gram -> gram.count == 1).count();
    root.grow(LanguageModel.UNKNOWN).count = Math.max(1, seenOnce / 4.0);
    if (!listed.isEmpty()) {
      countListed(root);
    }
    trigrams.estimate();
    trigrams.prune(leastGain);
    return base == null
        ? new LanguageModel(
            Lexicon.of(entries),
            trigrams.build(),
            spellingModel(entries.stream().map(Lexicon.Entry::spelling).toList()),
            Trust.USUAL)
        : new LanguageModel(
            Lexicon.of(entries),
            trigrams.blend(base.words, BASE_SHARE).build(),
            base.letters,
            base.trust());
  }

  private void countListed(Gram root) {
    double counts = root.children().stream().mapToDouble(gram -> gram.count).sum();
    boolean hasText = root.child(LanguageModel.END) != null;
    double total = hasText ? counts * LIST_SHARE / (1 - LIST_SHARE) : 100 * counts;
    if (!hasText) {
      root.grow(LanguageModel.END).count = total / 10;
    }
    double weights = listed.values().stream().mapToDouble(Double::doubleValue).sum();
    listed.forEach(
        (word, weight) ->
            root.grow(word).count += total * Math.max(LEAST_WEIGHT, weight / weights));
  }

  /** A letter model of how these words are spelled. */
  static Ngrams spellingModel(List<String> words) {
    NgramBuilder letters = new NgramBuilder(LETTER_ORDER);
    words.forEach(word -> letters.count(word.codePoints().toArray()));
    letters.countContexts();
    letters.estimate();
    return letters.build();
  }
}
