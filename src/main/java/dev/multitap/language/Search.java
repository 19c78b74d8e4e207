package dev.multitap.language;

import dev.multitap.language.LanguageModel.Choice;
import dev.multitap.language.Node.Spelling;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A beam search over the texts that a row of choices allows, in one pass from left to right.
 *
 * <p>A path is either between words, where its state is its last words, or inside an unknown word,
 * where its state is its last letters. A known word is one step from between words to between
 * words.
 */
final class Search {
  private static final int WORD_BEAM = 8;
  private static final int LETTER_BEAM = 8;

  /** Two words with no space between them: usual in a text with no spaces, rare in any other. */
  private static final int JOIN_WITHOUT_SPACES = Cost.of(0.5);

  private static final int JOIN_AMONG_SPACES = Cost.of(0.002);
  private static final int SPACE_AFTER_NO_WORD = Cost.of(0.2);
  private static final int PUNCTUATION = Cost.of(0.05);
  private static final int OTHER_SIGN = Cost.of(0.002);

  private final LanguageModel model;
  private final List<List<Choice>> positions;
  private final int joinCost;

  /** A state here is twice the word model's, plus one if a word has only just ended. */
  private final @Nullable Beam[] betweenWords;

  private final @Nullable Beam[] insideWord;

  private Search(LanguageModel model, List<List<Choice>> positions) {
    this.model = model;
    this.positions = positions;
    boolean spaced = positions.stream().anyMatch(choices -> choices.get(0).character() == ' ');
    joinCost = spaced ? JOIN_AMONG_SPACES : JOIN_WITHOUT_SPACES;
    betweenWords = new Beam[positions.size() + 1];
    insideWord = new Beam[positions.size() + 1];
  }

  /** Returns the node in which every path ends. */
  static Node run(LanguageModel model, List<List<Choice>> positions) {
    Search search = new Search(model, positions);
    search.between(0).add(2 * model.words.start(), new Node(0), 0, null);
    for (int position = 0; position < positions.size(); position++) {
      search.leave(position);
    }
    Node end = new Node(0);
    for (Node node : search.arrive(positions.size())) {
      end.reach(node, search.sentenceEndCost(node), null);
    }
    return end;
  }

  /** Lets the unknown words end here, and returns the paths that are between words. */
  private List<Node> arrive(int position) {
    Beam beam = between(position);
    for (Node node : inside(position).nodes()) {
      int cost = Ngrams.costOf(model.letters.next(node.state, LanguageModel.END));
      beam.add(2 * Trie.ROOT + 1, node, cost + joinCostAt(position), null);
    }
    return beam.nodes();
  }

  private void leave(int position) {
    List<Node> between = arrive(position);
    List<Node> inside = new ArrayList<>(inside(position).nodes());
    if (!between.isEmpty()) {
      addKnownWords(between, position, Trie.ROOT, null);
      inside.add(startUnknownWord(between));
    }
    for (Choice choice : positions.get(position)) {
      Spelling spelling = new Spelling(choice.character(), null);
      int end = position + choice.span();
      if (LanguageModel.isLetter(choice.character())) {
        addLetter(inside, spelling, inside(end));
      } else {
        between.forEach(node -> addSign(node, spelling, between(end)));
      }
    }
    betweenWords[position] = null;
    insideWord[position] = null;
  }

  /** Walks the lexicon and the choices together, and steps over each word that both can spell. */
  private void addKnownWords(
      List<Node> from, int position, int prefix, @Nullable Spelling spelling) {
    if (position == positions.size()) {
      return;
    }
    for (Choice choice : positions.get(position)) {
      int character = choice.character();
      int end = position + choice.span();
      int longer = model.lexicon.trie.child(prefix, Character.toUpperCase(character));
      if (longer != Trie.ABSENT) {
        Spelling spelled = new Spelling(character, spelling);
        if (model.lexicon.words[longer] != Lexicon.NO_WORD) {
          addWord(from, model.lexicon.words[longer], spelled, end);
        }
        addKnownWords(from, end, longer, spelled);
      } else if (LanguageModel.isApostrophe(character)
          && spelling != null
          && !LanguageModel.isApostrophe(spelling.character())) {
        addKnownWords(from, end, prefix, new Spelling(character, spelling));
      }
    }
  }

  private void addWord(List<Node> from, int word, Spelling spelling, int end) {
    Beam beam = between(end);
    int join = joinCostAt(end);
    for (int i = 0; i < from.size() && beam.admits(from.get(i).best + join); i++) {
      long step = model.words.next(from.get(i).state / 2, word);
      beam.add(2 * Ngrams.stateOf(step) + 1, from.get(i), Ngrams.costOf(step) + join, spelling);
    }
  }

  private Node startUnknownWord(List<Node> from) {
    Node start = new Node(model.letters.start());
    for (Node node : from) {
      start.reach(
          node, Ngrams.costOf(model.words.next(node.state / 2, LanguageModel.UNKNOWN)), null);
    }
    return start;
  }

  private void addLetter(List<Node> from, Spelling letter, Beam beam) {
    int symbol = Character.toUpperCase(letter.character());
    for (Node node : from) {
      if (beam.admits(node.best)) {
        long step = model.letters.next(node.state, symbol);
        beam.add(Ngrams.stateOf(step), node, Ngrams.costOf(step), letter);
      }
    }
  }

  private void addSign(Node from, Spelling sign, Beam beam) {
    int character = sign.character();
    int history = from.state / 2;
    if (character == ' ') {
      beam.add(2 * history, from, from.state % 2 == 1 ? 0 : SPACE_AFTER_NO_WORD, sign);
    } else if (LanguageModel.endsSentence(character)) {
      beam.add(2 * model.words.start(), from, sentenceEndCost(from) + PUNCTUATION, sign);
    } else {
      beam.add(2 * history, from, character == ',' ? PUNCTUATION : OTHER_SIGN, sign);
    }
  }

  private int sentenceEndCost(Node node) {
    int history = node.state / 2;
    return history == model.words.start()
        ? 0
        : Ngrams.costOf(model.words.next(history, LanguageModel.END));
  }

  /** What it costs to end a word here: something only if a letter is likely to come next. */
  private int joinCostAt(int position) {
    return position < positions.size()
            && LanguageModel.isLetter(positions.get(position).get(0).character())
        ? joinCost
        : 0;
  }

  private Beam between(int position) {
    return beam(betweenWords, position, WORD_BEAM);
  }

  private Beam inside(int position) {
    return beam(insideWord, position, LETTER_BEAM);
  }

  private static Beam beam(@Nullable Beam[] beams, int position, int capacity) {
    Beam beam = beams[position];
    if (beam == null) {
      beam = new Beam(capacity);
      beams[position] = beam;
    }
    return beam;
  }
}
