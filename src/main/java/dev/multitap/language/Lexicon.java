package dev.multitap.language;

import java.util.List;

/** The known words, spelled in capitals along a trie. */
final class Lexicon {
  static final int NO_WORD = 0;

  final Trie trie;

  /** The symbol of the word that ends at each node, or {@link #NO_WORD}. */
  final int[] words;

  Lexicon(Trie trie, int[] words) {
    this.trie = trie;
    this.words = words;
  }

  /** Numbers the words in the order given. */
  static Lexicon of(List<String> vocabulary) {
    Gram root = new Gram();
    for (int i = 0; i < vocabulary.size(); i++) {
      root.grow(vocabulary.get(i).codePoints().toArray()).count = LanguageModel.FIRST_WORD + i;
    }
    List<Gram> nodes = root.breadthFirst();
    return new Lexicon(
        Gram.trie(nodes), nodes.stream().mapToInt(node -> (int) node.count).toArray());
  }
}
