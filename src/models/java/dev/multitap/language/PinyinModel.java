package dev.multitap.language;

import com.hankcs.hanlp.dictionary.CoreDictionary;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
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
  private static final String BIGRAMS =
      "/data/dictionary/CoreNatureDictionary.ngram.mini.txt.table.bin";
  private static final int SENTENCES = 3_000_000;
  private static final double SENTENCE_END = 1 / 7.0;
  private static final double FOLLOWS_BIGRAM = 0.5;

  /** A word with fewer bigram counts than this is followed by them less often. */
  private static final double TRUSTED_COUNT = 50;

  private static final double LEAST_GAIN = 12;

  private record Word(String hanzi, String syllables, double weight) {}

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

  static LanguageModel make(Path rimeDictionary) throws IOException, ClassNotFoundException {
    List<Word> words =
        Files.readAllLines(rimeDictionary).stream()
            .map(line -> line.split("\t"))
            .filter(fields -> fields.length == 3)
            .map(fields -> new Word(fields[0], fields[1], Double.parseDouble(fields[2]) + 1))
            .toList();
    Urn all = new Urn();
    words.forEach(word -> all.add(word, word.weight()));
    Map<String, Urn> followers = followers(words);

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

  /**
   * HanLP's table is two int arrays: where each word's pairs start, and pairs of word and count.
   */
  private static Map<String, Urn> followers(List<Word> words)
      throws IOException, ClassNotFoundException {
    Map<Integer, Word> commonestReading = new TreeMap<>();
    for (Word word : words) {
      commonestReading.merge(
          CoreDictionary.trie.exactMatchSearch(word.hanzi()),
          word,
          (a, b) -> a.weight() >= b.weight() ? a : b);
    }
    commonestReading.keySet().removeIf(id -> id < 0);
    try (ObjectInputStream in =
        new ObjectInputStream(PinyinModel.class.getResourceAsStream(BIGRAMS))) {
      int[] starts = (int[]) in.readObject();
      int[] pairs = (int[]) in.readObject();
      Map<String, Urn> followers = new HashMap<>();
      commonestReading.forEach(
          (id, word) -> {
            for (int pair = starts[id]; pair < starts[id + 1]; pair++) {
              Word follower = commonestReading.get(pairs[2 * pair]);
              if (follower != null) {
                followers
                    .computeIfAbsent(word.hanzi(), hanzi -> new Urn())
                    .add(follower, pairs[2 * pair + 1]);
              }
            }
          });
      return followers;
    }
  }
}
