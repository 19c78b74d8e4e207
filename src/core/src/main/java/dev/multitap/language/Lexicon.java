package dev.multitap.language;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The ways to spell the known words, in capitals along a trie. A word may have several spellings
 * (YOU and U), and a spelling may have several words (SHI is 是 and 十).
 */
final class Lexicon {
  /**
   * One spelling of one word.
   *
   * @param spelling the letters, with a space between the syllables of a Chinese word
   * @param word the word's symbol in the n-grams
   * @param share the chance that the word is spelled this way
   * @param text what to write for it, or nothing to write its letters
   */
  record Entry(String spelling, int word, double share, String text) {}

  final Trie trie;

  /** The entries that end at node n are those from firstEntry[n] up to firstEntry[n + 1]. */
  final int[] firstEntry;

  final int[] words;

  /** The cost of each entry's share, in {@link Ngrams#GRAIN}s. */
  final short[] costs;

  /** Each entry's text in code points, ended by a zero. Empty if words are written as spelled. */
  final int[] packedTexts;

  private final List<Spelling> texts = new ArrayList<>();

  Lexicon(Trie trie, int[] entryCounts, int[] words, int[] costs, int[] packedTexts) {
    this.trie = trie;
    this.words = words;
    this.costs = Columns.narrow(costs, costs.length);
    this.packedTexts = packedTexts;
    firstEntry = new int[entryCounts.length + 1];
    for (int node = 0; node < entryCounts.length; node++) {
      firstEntry[node + 1] = firstEntry[node] + entryCounts[node];
    }
    Spelling text = null;
    for (int character : packedTexts) {
      if (character != 0) {
        text = new Spelling(text, character);
      } else if (text != null) {
        texts.add(text);
        text = null;
      }
    }
  }

  static Lexicon of(List<Entry> entries) {
    Gram root = new Gram();
    Map<Gram, List<Entry>> endingAt = new HashMap<>();
    for (Entry entry : entries) {
      Gram end = root.grow(entry.spelling().codePoints().toArray());
      endingAt.computeIfAbsent(end, node -> new ArrayList<>(1)).add(entry);
    }
    List<Gram> nodes = root.breadthFirst();
    List<List<Entry>> byNode =
        nodes.stream().map(node -> endingAt.getOrDefault(node, List.of())).toList();
    List<Entry> sorted = byNode.stream().flatMap(List::stream).toList();
    return new Lexicon(
        Gram.trie(nodes),
        byNode.stream().mapToInt(List::size).toArray(),
        sorted.stream().mapToInt(Entry::word).toArray(),
        sorted.stream().mapToInt(entry -> Ngrams.grains(entry.share())).toArray(),
        sorted.stream()
            .filter(entry -> !entry.text().isEmpty())
            .flatMapToInt(entry -> (entry.text() + "\0").codePoints())
            .toArray());
  }

  int entryCount(int node) {
    return firstEntry[node + 1] - firstEntry[node];
  }

  /** How many entries have a text of their own: all of them, or none. */
  int textCount() {
    return texts.size();
  }

  /** The text of an entry that is not written as it is spelled. */
  @Nullable Spelling text(int entry) {
    return texts.isEmpty() ? null : texts.get(entry);
  }

  /** Every entry, in the alphabetical order of the spellings. */
  List<Entry> entries() {
    List<Entry> entries = new ArrayList<>();
    collect(Trie.ROOT, "", entries);
    return entries;
  }

  private void collect(int node, String spelling, List<Entry> entries) {
    for (int entry = firstEntry[node]; entry < firstEntry[node + 1]; entry++) {
      double share = StrictMath.exp(Cost.logProbability(costs[entry] * Ngrams.GRAIN));
      Spelling text = text(entry);
      entries.add(new Entry(spelling, words[entry], share, text == null ? "" : text.toString()));
    }
    for (int child = trie.firstChild(node); child < trie.firstChild(node + 1); child++) {
      collect(child, spelling + Character.toString(trie.symbols[child]), entries);
    }
  }
}
