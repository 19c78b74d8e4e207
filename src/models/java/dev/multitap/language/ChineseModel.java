package dev.multitap.language;

import static java.util.Objects.requireNonNull;

import dev.multitap.language.ChineseWords.Pair;
import dev.multitap.language.ChineseWords.Word;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Bigrams of Chinese words, which are spelled in pinyin and written in characters. A word's chance
 * is a mixture of its weight in Rime's dictionary and of HanLP's counts after the word before it.
 */
final class ChineseModel {
  private static final double SENTENCE_END = 1 / 7.0;

  /** Letters that are no pinyin stay letters, but must never win over a rare character. */
  private static final double UNKNOWN_SHARE = 1e-6;

  /** The weight of the bigrams after a common word. They come from news, and messages differ. */
  private static final double BIGRAM_WEIGHT = 0.5;

  /** After a word with fewer bigram counts than this, the bigrams weigh much less. */
  private static final double TRUSTED_COUNT = 10;

  /** It has seen no whole sentences, and in T9 it must find the pinyin as well. */
  private static final Trust TRUST = new Trust(70, 50);

  private ChineseModel() {}

  static LanguageModel make(ChineseWords source) {
    // Common words get small numbers, which compress better.
    List<Word> words =
        source.words().stream()
            .filter(ChineseModel::isOneSyllableForEachCharacter)
            .sorted(Comparator.comparingDouble(word -> -word.weight()))
            .toList();
    NgramBuilder bigrams = new NgramBuilder(2);
    Map<String, Gram> unigrams = new HashMap<>();
    double total = words.stream().mapToDouble(Word::weight).sum();
    for (Word word : words) {
      int next = LanguageModel.FIRST_WORD + unigrams.size();
      Gram unigram = unigrams.computeIfAbsent(word.hanzi(), hanzi -> bigrams.root.grow(next));
      unigram.count += word.weight();
      unigram.probability = unigram.count / total * (1 - SENTENCE_END);
    }
    bigrams.root.grow(LanguageModel.START).probability = UNKNOWN_SHARE;
    bigrams.root.grow(LanguageModel.END).probability = SENTENCE_END;
    bigrams.root.grow(LanguageModel.UNKNOWN).probability = UNKNOWN_SHARE;
    // The search tells a sentence's start by its state, and only a history with a child has one.
    bigrams.root.grow(LanguageModel.START).grow(LanguageModel.END).probability = UNKNOWN_SHARE;
    addPairs(source.pairs(), unigrams, bigrams.root);

    List<String> syllables =
        words.stream().flatMap(word -> Stream.of(spelling(word).split(" "))).distinct().toList();
    return new LanguageModel(
        Lexicon.of(entries(words, unigrams)),
        bigrams.build(),
        Trainer.spellingModel(syllables),
        TRUST);
  }

  private static void addPairs(List<Pair> pairs, Map<String, Gram> unigrams, Gram root) {
    for (Pair pair : pairs) {
      Gram first = unigrams.get(pair.first().hanzi());
      Gram second = unigrams.get(pair.second().hanzi());
      if (first != null && second != null) {
        first.grow(second.symbol()).count = pair.count();
      }
    }
    for (Gram first : unigrams.values()) {
      double total = first.children().stream().mapToDouble(gram -> gram.count).sum();
      double weight = BIGRAM_WEIGHT * total / (total + TRUSTED_COUNT);
      for (Gram second : first.children()) {
        second.probability =
            weight * second.count / total + (1 - weight) * root.grow(second.symbol()).probability;
      }
    }
  }

  private static List<Lexicon.Entry> entries(List<Word> words, Map<String, Gram> unigrams) {
    List<Lexicon.Entry> entries = new ArrayList<>();
    for (Word word : words) {
      Gram unigram = requireNonNull(unigrams.get(word.hanzi()));
      double share = word.weight() / unigram.count;
      // People type lüe and nüe both as LUE and as LVE.
      Stream.of("$1UE", "$1VE")
          .map(form -> spelling(word).replaceAll("([LN])[UV]E", form))
          .distinct()
          .forEach(
              form -> entries.add(new Lexicon.Entry(form, unigram.symbol(), share, word.hanzi())));
    }
    return entries;
  }

  private static boolean isOneSyllableForEachCharacter(Word word) {
    return word.hanzi().codePoints().count() == word.syllables().split(" ", -1).length;
  }

  private static String spelling(Word word) {
    return word.syllables().toUpperCase(Locale.ROOT);
  }
}
