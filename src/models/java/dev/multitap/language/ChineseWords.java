package dev.multitap.language;

import com.hankcs.hanlp.dictionary.CoreDictionary;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The words of Rime's keyboard dictionary, and the pairs of them that HanLP has counted. */
record ChineseWords(List<Word> words, List<Pair> pairs) {
  private static final String BIGRAMS =
      "/data/dictionary/CoreNatureDictionary.ngram.mini.txt.table.bin";

  /** One reading of a word. */
  record Word(String hanzi, String syllables, double weight) {}

  /** Two words in a row, each in its commonest reading. */
  record Pair(Word first, Word second, int count) {}

  static ChineseWords read(Path rimeDictionary) throws IOException, ClassNotFoundException {
    List<Word> words =
        Files.readAllLines(rimeDictionary).stream()
            .map(line -> line.split("\t"))
            .filter(fields -> fields.length == 3)
            .map(fields -> new Word(fields[0], fields[1], Double.parseDouble(fields[2]) + 1))
            .toList();
    return new ChineseWords(words, pairs(words));
  }

  /**
   * HanLP's table is two int arrays: where each word's pairs start, and pairs of word and count.
   */
  private static List<Pair> pairs(List<Word> words) throws IOException, ClassNotFoundException {
    Map<Integer, Word> commonestReading = new TreeMap<>();
    for (Word word : words) {
      commonestReading.merge(
          CoreDictionary.trie.exactMatchSearch(word.hanzi()),
          word,
          (a, b) -> a.weight() >= b.weight() ? a : b);
    }
    commonestReading.keySet().removeIf(id -> id < 0);
    try (ObjectInputStream in =
        new ObjectInputStream(ChineseWords.class.getResourceAsStream(BIGRAMS))) {
      int[] starts = (int[]) in.readObject();
      int[] table = (int[]) in.readObject();
      List<Pair> pairs = new ArrayList<>();
      commonestReading.forEach(
          (id, word) -> {
            for (int pair = starts[id]; pair < starts[id + 1]; pair++) {
              Word follower = commonestReading.get(table[2 * pair]);
              if (follower != null) {
                pairs.add(new Pair(word, follower, table[2 * pair + 1]));
              }
            }
          });
      return pairs;
    }
  }
}
