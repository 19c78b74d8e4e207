package dev.multitap.language;

import java.io.IOException;
import java.io.InputStream;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** CMU Sphinx's trigrams of spoken English, respelled for keypads and pruned. */
final class EnglishModel {
  private static final String SOURCE = "/edu/cmu/sphinx/models/en-us/en-us.lm.bin";

  /** Text messages hold more unknown words than the speech that the model was made for. */
  private static final double UNKNOWN_SHARE = 0.03;

  /** Sets the size of the file. */
  private static final double LEAST_GAIN = 3e-7;

  /** This many of the commonest words also teach the letter model how they are shortened. */
  private static final int SHORTENED_WORDS = 5000;

  private EnglishModel() {}

  static LanguageModel make() throws IOException {
    SphinxModel sphinx;
    try (InputStream in = EnglishModel.class.getResourceAsStream(SOURCE)) {
      sphinx = new SphinxModel(in.readAllBytes());
    }
    int start = sphinx.words.indexOf("<s>");
    int end = sphinx.words.indexOf("</s>");
    sphinx.root.grow(start).probability = sphinx.root.grow(end).probability;

    // Common words get small numbers, which compress better.
    Map<String, Integer> vocabulary = new LinkedHashMap<>();
    Map<Integer, Integer> symbols =
        new HashMap<>(Map.of(start, LanguageModel.START, end, LanguageModel.END));
    for (Gram word :
        sphinx.root.children().stream()
            .sorted(Comparator.comparingDouble(gram -> -gram.probability))
            .toList()) {
      String spelling =
          sphinx.words.get(word.symbol()).replaceAll("['.]", "").toUpperCase(Locale.ROOT);
      if (spelling.matches("[A-Z]+")) {
        symbols.put(
            word.symbol(),
            vocabulary.computeIfAbsent(
                spelling, next -> LanguageModel.FIRST_WORD + vocabulary.size()));
      }
    }

    NgramBuilder trigrams = new NgramBuilder(3);
    trigrams.root.count = 1;
    merge(sphinx.root, 1, trigrams.root, symbols);
    trigrams.root.grow(LanguageModel.UNKNOWN).count = UNKNOWN_SHARE;
    for (Gram history : trigrams.root.breadthFirst()) {
      history.children().forEach(gram -> gram.probability = gram.count / history.count);
    }
    trigrams.prune(LEAST_GAIN);

    List<String> words = List.copyOf(vocabulary.keySet());
    Stream<String> shortened =
        words.stream().limit(SHORTENED_WORDS).map(word -> word.replaceAll("(?<=.)[AEIOU]", ""));
    return new LanguageModel(
        Lexicon.of(words),
        trigrams.build(),
        Trainer.spellingModel(Stream.concat(words.stream(), shortened).distinct().toList()));
  }

  /** Adds up joint probabilities, because ITS and IT'S become one word. */
  private static void merge(Gram from, double joint, Gram into, Map<Integer, Integer> symbols) {
    for (Gram gram : from.children()) {
      if (symbols.containsKey(gram.symbol()) && gram.probability > 0) {
        Gram merged = into.grow(symbols.get(gram.symbol()));
        merged.count += joint * gram.probability;
        merge(gram, joint * gram.probability, merged, symbols);
      }
    }
  }
}
