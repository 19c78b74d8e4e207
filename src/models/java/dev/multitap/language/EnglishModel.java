package dev.multitap.language;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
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

  /**
   * Shorthands of text messages, which speech lacks. Each borrows the n-grams of its full word or,
   * if it stands for a phrase, of a word that is used in the same places.
   */
  private static final String SHORTHANDS =
      """
      U=YOU YA=YOU UR=YOUR UR=YOURE R=ARE Y=WHY N=AND C=SEE B=BE K=OKAY KK=OKAY OK=OKAY
      PLS=PLEASE PLZ=PLEASE THX=THANKS THNX=THANKS THANX=THANKS TY=THANKS SRY=SORRY SOZ=SORRY
      TMR=TOMORROW TMRW=TOMORROW TOMO=TOMORROW TONITE=TONIGHT NITE=NIGHT TDY=TODAY
      WKND=WEEKEND WK=WEEK HR=HOUR HRS=HOURS MIN=MINUTE MINS=MINUTES SEC=SECOND BDAY=BIRTHDAY
      MSG=MESSAGE MSGS=MESSAGES TXT=TEXT PIC=PICTURE PICS=PICTURES PPL=PEOPLE FRND=FRIEND
      BF=BOYFRIEND GF=GIRLFRIEND BRO=MAN COS=BECAUSE COZ=BECAUSE CUZ=BECAUSE BC=BECAUSE
      ABT=ABOUT WAT=WHAT WOT=WHAT WEN=WHEN DA=THE DAT=THAT DIS=THIS WIF=WITH WID=WITH FRM=FROM
      HAV=HAVE HV=HAVE WUD=WOULD CUD=COULD SHUD=SHOULD WIL=WILL DUN=DONT DNT=DONT CNT=CANT
      JUS=JUST JST=JUST GUD=GOOD GD=GOOD LUV=LOVE NXT=NEXT THO=THOUGH THRU=THROUGH TIL=UNTIL
      RLY=REALLY PROB=PROBABLY SMTH=SOMETHING GOIN=GOING DOIN=DOING COMIN=COMING
      LOL=YEAH HAHA=YEAH OMG=WOW BTW=ANYWAY TBH=ACTUALLY ASAP=SOON TTYL=BYE BRB=BYE
      """;

  /** How often a word is taken to be written as one of its shorthands. */
  private static final double SHORTHAND_SHARE = 0.1;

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
        Lexicon.of(spellings(vocabulary, sphinx.words)),
        trigrams.build(),
        Trainer.spellingModel(Stream.concat(words.stream(), shortened).distinct().toList()),
        Trust.USUAL);
  }

  /** Each word as it stands, with the apostrophes and hyphens that Sphinx has, and in shorthand. */
  private static List<Lexicon.Entry> spellings(
      Map<String, Integer> vocabulary, List<String> sphinxWords) {
    List<Lexicon.Entry> entries = new ArrayList<>();
    for (String word : vocabulary.keySet()) {
      entries.add(new Lexicon.Entry(word, LanguageModel.FIRST_WORD + entries.size(), 1, ""));
    }
    for (String written : sphinxWords) {
      String spelling = written.toUpperCase(Locale.ROOT);
      Integer word = vocabulary.get(spelling.replaceAll("['-]", ""));
      if (word != null && spelling.matches("[A-Z]+(['-][A-Z]+)+")) {
        entries.add(new Lexicon.Entry(spelling, word, 1, ""));
      }
    }
    for (String pair : SHORTHANDS.strip().split("\\s+", -1)) {
      String[] forms = pair.split("=", -1);
      int word = requireNonNull(vocabulary.get(forms[1]), pair);
      entries.add(new Lexicon.Entry(forms[0], word, SHORTHAND_SHARE, ""));
    }
    return entries;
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
