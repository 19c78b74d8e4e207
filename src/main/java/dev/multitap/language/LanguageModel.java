package dev.multitap.language;

import java.io.BufferedInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * How likely a text is: word trigrams, and letter n-grams for words that they do not know.
 * Immutable, and safe to share between threads.
 */
public final class LanguageModel {
  /** The shipped models. Each loads on first use, once for all threads. */
  public static final Supplier<LanguageModel> ENGLISH = new Shipped("en.model");

  public static final Supplier<LanguageModel> PINYIN = new Shipped("pinyin.model");

  // Symbols of the n-grams. Letters are their own code points, and words count up from FIRST_WORD.
  static final int START = 0;
  static final int END = 1;
  static final int UNKNOWN = 2;
  static final int FIRST_WORD = 3;

  final Lexicon lexicon;
  final Ngrams words;
  final Ngrams letters;

  /** A character that could stand at some position, and how many positions it would use up. */
  public record Choice(int character, int span) {}

  LanguageModel(Lexicon lexicon, Ngrams words, Ngrams letters) {
    this.lexicon = lexicon;
    this.words = words;
    this.letters = letters;
  }

  /**
   * Reads a file that {@link Trainer} wrote. The exception's message says what is wrong with it.
   */
  public static LanguageModel load(Path file) throws IOException {
    try (InputStream in = new BufferedInputStream(new FileInputStream(file.toFile()))) {
      return ModelFile.read(in, file.toString());
    }
  }

  /** The likeliest texts that take one choice after another, from the first position to the end. */
  public Guesses guess(List<List<Choice>> positions, int top) {
    Node end = Search.run(this, positions);
    // A text has several paths (as known or unknown words, split here or there), so its
    // probability is more than that of its best one.
    List<Guesses.Guess> best = end.bestTexts(top).stream().map(this::score).toList();
    return new Guesses(
        best, Math.max(Cost.logProbability(end.total), best.get(0).logProbability()));
  }

  /** The outcome of a search in which only one text is possible. */
  public Guesses weigh(String text) {
    Guesses.Guess only = score(text);
    return new Guesses(List.of(only), only.logProbability());
  }

  private Guesses.Guess score(String text) {
    List<List<Choice>> positions =
        text.codePoints().mapToObj(character -> List.of(new Choice(character, 1))).toList();
    return new Guesses.Guess(text, Cost.logProbability(Search.run(this, positions).total));
  }

  static boolean isLetter(int character) {
    int type = Character.getType(character);
    return Character.isLetter(character)
        || type == Character.NON_SPACING_MARK
        || type == Character.COMBINING_SPACING_MARK;
  }

  /** Words are known without their apostrophes, because most keypads have none. */
  static boolean isApostrophe(int character) {
    return character == '\'' || character == '’';
  }

  static boolean endsSentence(int character) {
    return ".?!。？！\n\r".indexOf(character) >= 0;
  }

  private static final class Shipped implements Supplier<LanguageModel> {
    private final String resource;
    private @Nullable LanguageModel model;

    Shipped(String resource) {
      this.resource = resource;
    }

    @Override
    public synchronized LanguageModel get() {
      if (model == null) {
        try (InputStream in = LanguageModel.class.getResourceAsStream(resource)) {
          model = ModelFile.read(in, resource);
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }
      return model;
    }
  }
}
