package dev.multitap.language;

import dev.multitap.language.ChineseWords.Word;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.StringJoiner;
import java.util.TreeMap;

/**
 * Trigrams of toneless syllables. Neither source is a corpus, so one is drawn at random: words by
 * their weight in Rime's keyboard dictionary or, half the time, by what follows the last word in
 * HanLP's word bigrams.
 */
final class PinyinModel {
  private static final int SENTENCES = 3_000_000;
  private static final double SENTENCE_END = 1 / 7.0;
  private static final double FOLLOWS_BIGRAM = 0.5;

  /** A word with fewer bigram counts than this is followed by them less often. */
  private static final double TRUSTED_COUNT = 50;

  private static final double LEAST_GAIN = 12;

  /** Words to draw by weight. */
  private static final class Urn {
    private final NavigableMap<Double, Word> byRunningTotal = new TreeMap<>();
    private double total;

    void add(Word word, double weight) {
      byRunningTotal.put(total, word);
      total += weight;
    }

    Word draw(Random random) {
      return byRunningTotal.floorEntry(random.nextDouble() * total).getValue();
    }
  }

  private PinyinModel() {}

  static LanguageModel make(ChineseWords source) {
    List<Word> words = source.words();
    Urn all = new Urn();
    words.forEach(word -> all.add(word, word.weight()));
    Map<String, Urn> followers = followers(source);

    Random random = new Random(1);
    Trainer trainer = new Trainer();
    for (int i = 0; i < SENTENCES; i++) {
      StringJoiner sentence = new StringJoiner(" ");
      Urn next = all;
      do {
        Word word = next.draw(random);
        sentence.add(word.syllables());
        Urn seen = followers.get(word.hanzi());
        boolean follows =
            seen != null
                && random.nextDouble() < FOLLOWS_BIGRAM * seen.total / (seen.total + TRUSTED_COUNT);
        next = follows ? seen : all;
      } while (random.nextDouble() > SENTENCE_END);
      trainer.add(sentence.toString());
    }
    return trainer.finish(LEAST_GAIN);
  }

  private static Map<String, Urn> followers(ChineseWords source) {
    Map<String, Urn> followers = new HashMap<>();
    for (ChineseWords.Pair pair : source.pairs()) {
      followers
          .computeIfAbsent(pair.first().hanzi(), hanzi -> new Urn())
          .add(pair.second(), pair.count());
    }
    return followers;
  }
}
