package dev.multitap.language;

import dev.multitap.language.Choices.Choice;

/**
 * What it costs to go from one word of a message to the next: over a space, over punctuation, or
 * over nothing. The n-grams know only words, so these chances are set here.
 */
final class Boundaries {
  /** Two words with no space between them: usual in a text with no spaces, rare in any other. */
  private static final int JOIN_WITHOUT_SPACES = Cost.of(0.5);

  private static final int JOIN_AMONG_SPACES = Cost.of(0.002);

  /** People who type pinyin often part only its words, or only the syllables that need it. */
  private static final int JOIN_AMONG_SPACED_SYLLABLES = Cost.of(0.1);

  private static final int PUNCTUATION = Cost.of(0.05);
  private static final int OTHER_SIGN = Cost.of(0.002);

  /** A space or a full stop with no word before it, or a full stop with no space after it. */
  private static final int OUT_OF_PLACE = Cost.of(0.05);

  private final LanguageModel model;
  private final Choices[] positions;
  private final int joinCost;

  Boundaries(LanguageModel model, Choices[] positions) {
    this.model = model;
    this.positions = positions;
    boolean spaced = isSpaced();
    if (model.writesCharacters()) {
      joinCost = spaced ? JOIN_AMONG_SPACED_SYLLABLES : 0;
    } else {
      joinCost = spaced ? JOIN_AMONG_SPACES : JOIN_WITHOUT_SPACES;
    }
  }

  /** The state of a path between words: that of the word n-grams, and whether a space is due. */
  static int state(int history, boolean spaceIsDue) {
    return 2 * history + (spaceIsDue ? 1 : 0);
  }

  static int history(int state) {
    return state / 2;
  }

  /** What it costs to end a word at this position: something only if a letter may come next. */
  int joinCost(int position) {
    return isLetter(position) ? joinCost : 0;
  }

  /** Steps over a character that is not a letter, into the beam at the position after it. */
  void addSign(Node from, Choice sign, int end, Beam beam) {
    int symbol = sign.symbol();
    int history = history(from.state);
    Spelling spelling = new Spelling(null, sign.character());
    if (symbol == ' ') {
      int cost = from.state == state(history, true) ? 0 : OUT_OF_PLACE;
      beam.add(state(history, false), from, cost, model.writesCharacters() ? null : spelling);
    } else if (symbol == Choices.WORD_BREAK) {
      beam.add(state(history, true), from, 0, spelling);
    } else if (LanguageModel.endsSentence(symbol)) {
      int cost = history == model.words.start() ? OUT_OF_PLACE : sentenceEndCost(history);
      cost += PUNCTUATION + (symbol == '.' && isLetter(end) ? OUT_OF_PLACE : 0);
      beam.add(state(model.words.start(), true), from, cost, spelling);
    } else {
      boolean usual =
          symbol == ','
              || symbol == '，'
              || (symbol == '-' && isLetter(end))
              || (Character.isDigit(symbol) && isDigit(end));
      beam.add(state(history, true), from, usual ? PUNCTUATION : OTHER_SIGN, spelling);
    }
  }

  /** What it costs to end the message in a state. Few messages end with a space. */
  int endCost(int state) {
    int history = history(state);
    return (history == model.words.start() ? 0 : sentenceEndCost(history))
        + (state == state(history, true) ? 0 : OTHER_SIGN);
  }

  /** One break alone may only end a label, as in CTF{HELLOWORLD}. */
  private boolean isSpaced() {
    int breaks = 0;
    for (int position = 0; position < positions.length; position++) {
      boolean isBreak = positions[position].all[0].symbol() == Choices.WORD_BREAK;
      breaks += isBreak && position > 0 && isLetter(position + 1) ? 1 : 0;
      if (breaks > 1 || positions[position].isSpace()) {
        return true;
      }
    }
    return false;
  }

  private int sentenceEndCost(int history) {
    return model.words.cost(history, LanguageModel.END);
  }

  private boolean isDigit(int position) {
    return position < positions.length && Character.isDigit(positions[position].all[0].symbol());
  }

  private boolean isLetter(int position) {
    return position < positions.length && positions[position].all[0].isLetter();
  }
}
