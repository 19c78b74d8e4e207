package dev.multitap.language;

import dev.multitap.language.Choices.Choice;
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
  /** The model has few words with an apostrophe, so one that is only a choice needs a reason. */
  private static final int GUESSED_APOSTROPHE = Cost.of(0.0005);

  private final LanguageModel model;
  private final Lexicon lexicon;
  private final Choices[] positions;
  private final Boundaries boundaries;
  private final Beams beams;
  private final Noise noise;

  private Search(LanguageModel model, Choices[] positions, int budget) {
    this.model = model;
    this.lexicon = model.lexicon;
    this.positions = positions;
    this.boundaries = new Boundaries(model, positions);
    this.beams = new Beams(positions, budget, model.writesCharacters());
    this.noise = new Noise(positions.length);
  }

  /** Returns the node in which every path ends, or null if each costs more than the budget. */
  static @Nullable Node run(LanguageModel model, List<Choices> positions, int budget) {
    return new Search(model, positions.toArray(Choices[]::new), budget).run();
  }

  private @Nullable Node run() {
    beams.betweenWords(0).add(Boundaries.state(model.words.start(), false), new Node(0), 0, null);
    for (int position = 0; position < positions.length; position++) {
      if (beams.areSpent(position)) {
        return null;
      }
      leave(position, arrive(position));
      beams.release(position);
    }
    Beam last = arrive(positions.length);
    Node end = new Node(0);
    for (int i = 0; i < last.size(); i++) {
      end.reach(last.get(i), boundaries.endCost(last.get(i).state), null);
    }
    end.total = Cost.either(end.total, noise.costAtEnd());
    return last.size() == 0 ? null : end;
  }

  /** Lets the unknown words end here, and returns the paths that are between words. */
  private Beam arrive(int position) {
    beams.moveTo(position);
    Beam between = beams.betweenWords(position);
    Beam inside = beams.insideWord(position);
    int join = boundaries.joinCost(position);
    for (int i = 0; i < inside.size() && between.admits(inside.get(i).best + join); i++) {
      int cost = model.letters.cost(inside.get(i).state, LanguageModel.END);
      between.add(Boundaries.state(Trie.ROOT, true), inside.get(i), cost + join, null);
    }
    if (between.size() > 0) {
      noise.meet(position, between);
    }
    return between;
  }

  private void leave(int position, Beam between) {
    Beam inside = beams.insideWord(position);
    Node wordStart = null;
    if (between.size() > 0 && positions[position].hasLetter) {
      addKnownWords(between, position, Trie.ROOT, null, 0);
      wordStart = startUnknownWord(between);
    }
    for (Choice choice : positions[position].all) {
      noise.advance(position, choice);
      int end = position + choice.span();
      if (choice.isLetter()) {
        if (wordStart != null) {
          addLetter(wordStart, choice, end);
        }
        for (int i = 0; i < inside.size(); i++) {
          addLetter(inside.get(i), choice, end);
        }
      } else {
        for (int i = 0; i < between.size(); i++) {
          boundaries.addSign(between.get(i), choice, end, beams.betweenWords(end));
        }
      }
    }
  }

  /** Walks the lexicon and the choices together, and steps over each word that both can spell. */
  private void addKnownWords(
      Beam from, int position, int prefix, @Nullable Spelling spelling, int cost) {
    if (position == positions.length || lexicon.trie.childCount(prefix) == 0) {
      return;
    }
    Choice[] choices = positions[position].all;
    for (Choice choice : choices) {
      int end = position + choice.span();
      int longer = lexicon.trie.child(prefix, choice.symbol());
      if (longer != Trie.ABSENT) {
        Spelling spelled = new Spelling(spelling, choice.character());
        // Longer words go first, because they set the limit that most shorter ones fail.
        addKnownWords(from, end, longer, spelled, cost);
        addWords(from, longer, spelled, cost, end);
      } else if (LanguageModel.isApostrophe(choice.symbol())
          && spelling != null
          && !LanguageModel.isApostrophe(spelling.character)) {
        int doubt = choices.length > 1 ? GUESSED_APOSTROPHE : 0;
        addKnownWords(from, end, prefix, new Spelling(spelling, choice.character()), cost + doubt);
      }
    }
    if (model.writesCharacters() && positions[position].hasLetter) {
      // The next syllable of a Chinese word may follow with no space typed.
      int next = lexicon.trie.child(prefix, ' ');
      if (next != Trie.ABSENT) {
        addKnownWords(from, position, next, spelling, cost + boundaries.joinCost(position));
      }
    }
  }

  /** Steps from each path over each word that is spelled as far as this node of the lexicon. */
  private void addWords(Beam from, int node, Spelling spelling, int spellingCost, int end) {
    for (int entry = lexicon.firstEntry[node]; entry < lexicon.firstEntry[node + 1]; entry++) {
      Beam beam = beams.betweenWords(end);
      int word = lexicon.words[entry];
      int cost = spellingCost + lexicon.costs[entry] * Ngrams.GRAIN + boundaries.joinCost(end);
      int least = cost + model.leastCost(word);
      for (int i = 0; i < from.size() && beam.admits(from.get(i).best + least); i++) {
        long step =
            model.words.next(
                Boundaries.history(from.get(i).state),
                word,
                beam.limit() - from.get(i).best - cost);
        Spelling text = lexicon.text(entry);
        beam.add(
            Boundaries.state(Ngrams.stateOf(step), true),
            from.get(i),
            cost + Ngrams.costOf(step),
            text == null ? spelling : text);
      }
    }
  }

  private Node startUnknownWord(Beam from) {
    Node start = new Node(model.letters.start());
    for (int i = 0; i < from.size(); i++) {
      int cost = model.words.cost(Boundaries.history(from.get(i).state), LanguageModel.UNKNOWN);
      start.reach(from.get(i), cost, null);
    }
    return start;
  }

  private void addLetter(Node from, Choice letter, int end) {
    Beam beam = beams.insideWord(end);
    if (beam.admits(from.best)) {
      long step = model.letters.next(from.state, letter.symbol(), beam.limit() - from.best);
      if (beam.admits(from.best + Ngrams.costOf(step))) {
        beam.add(
            Ngrams.stateOf(step),
            from,
            Ngrams.costOf(step),
            new Spelling(null, letter.character()));
      }
    }
  }
}
