package dev.multitap.keypad;

import dev.multitap.keypad.Candidate.Parse;
import dev.multitap.keypad.Ranking.Attempt;
import dev.multitap.language.LanguageModel;
import dev.multitap.text.Quotes;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads a message in several dialects, and picks the one whose text a language makes likeliest. */
final class Auto implements Notation {
  /** Each candidate adds to the time that a message may take, and a poll must end in time. */
  static final int MAX_CANDIDATES = 24;

  /** The share of the probability that the best text must hold against the other dialects. */
  private static final double CLEAR_LEAD = 0.9;

  private static final int MAX_NAMED = 4;

  private static final Rejection NO_MESSAGE =
      new Rejection(
          ErrorCode.AMBIGUOUS_DIALECT,
          "This is likelier to be random keys than a text in any dialect tried; name the dialect to"
              + " read it all the same.");

  private final List<Candidate> candidates;
  private final Supplier<LanguageModel> ownLanguage;

  Auto(List<Definition> dialects, Supplier<LanguageModel> ownLanguage) {
    List<Supplier<LanguageModel>> alphabetic =
        Stream.concat(Stream.of(ownLanguage), dialects.stream().map(Definition::language))
            .filter(language -> !language.equals(LanguageModel.CHINESE))
            .distinct()
            .toList();
    this.candidates = dialects.stream().map(dialect -> new Candidate(dialect, alphabetic)).toList();
    this.ownLanguage = ownLanguage;
  }

  @Override
  public int maxMessageBytes() {
    return Inferred.MAX_MESSAGE_BYTES;
  }

  @Override
  public Keypad keypad() {
    return candidates.get(0).strict().keypad();
  }

  @Override
  public String write(List<Stroke> strokes) {
    return candidates.get(0).strict().write(strokes);
  }

  @Override
  public boolean canWrite(Stroke stroke) {
    return candidates.get(0).strict().canWrite(stroke);
  }

  @Override
  public Result read(byte[] message, int top) {
    Ranking ranking = rank(message, top, Ranking.HOPELESS).orElse(null);
    if (ranking == null) {
      return furthestRejection(message);
    }
    if (!ranking.foundLanguage()) {
      return NO_MESSAGE;
    }
    return ranking.shareOfLeader() < CLEAR_LEAD
        ? ambiguous(ranking.attempts())
        : new Text(ranking.attempts().get(0).dialect(), ranking.readings());
  }

  /** The likeliest readings, whether or not one of them has a clear lead. */
  List<Reading> readings(byte[] message, int top) {
    return rank(message, top, Ranking.HOPELESS).map(Ranking::readings).orElse(List.of());
  }

  /** The best text of each candidate that has one, by the candidate's name and best first. */
  Map<String, Result> readInEach(byte[] message) {
    Map<String, Result> texts = new LinkedHashMap<>();
    Ranking ranking = rank(message, 1, Double.POSITIVE_INFINITY).orElse(null);
    if (ranking != null) {
      ranking.attempts().stream()
          .map(attempt -> new Text(attempt.dialect(), List.of(ranking.readingOf(attempt))))
          .sorted(Comparator.comparingDouble(text -> -text.confidence().orElseThrow()))
          .forEach(text -> texts.putIfAbsent(text.dialect(), text));
    }
    return texts;
  }

  /** Empty if no candidate can take the message. */
  private Optional<Ranking> rank(byte[] message, int top, double margin) {
    List<Parse> parses =
        candidates.stream().flatMap(candidate -> candidate.parses(message).stream()).toList();
    return parses.isEmpty()
        ? Optional.empty()
        : Optional.of(new Ranking(parses, ownLanguage, top, margin));
  }

  /** The candidate that got furthest is the likeliest to have been meant. */
  private Rejection furthestRejection(byte[] message) {
    return candidates.stream()
        .map(candidate -> candidate.strict().read(message, 1))
        .filter(Rejection.class::isInstance)
        .map(Rejection.class::cast)
        .max(Comparator.comparingInt(Rejection::line).thenComparingInt(Rejection::column))
        .map(
            best ->
                new Rejection(
                    best.code(),
                    "None of the dialects tried reads this. " + best.message(),
                    best.line(),
                    best.column()))
        .orElse(NO_MESSAGE);
  }

  private static Rejection ambiguous(List<Attempt> attempts) {
    Map<String, Attempt> different = new LinkedHashMap<>();
    attempts.forEach(attempt -> different.putIfAbsent(attempt.letters(), attempt));
    return new Rejection(
        ErrorCode.AMBIGUOUS_DIALECT,
        different.values().stream()
            .limit(MAX_NAMED)
            .map(attempt -> Quotes.of(attempt.text()) + " in " + attempt.dialect())
            .collect(Collectors.joining(" or ", "It could be ", "; name the dialect.")));
  }
}
