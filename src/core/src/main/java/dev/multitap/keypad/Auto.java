package dev.multitap.keypad;

import dev.multitap.keypad.Candidate.Parse;
import dev.multitap.keypad.Ranking.Attempt;
import dev.multitap.language.Language;
import dev.multitap.text.Quotes;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a message in several dialects, and picks the one whose text a language makes likeliest. */
final class Auto implements Notation {
  /** Each candidate adds to the time that a message may take, and a poll must end in time. */
  static final int MAX_CANDIDATES = 32;

  private static final double SURE = 0.9;

  /** The best text must have this share of the probability, or the message is ambiguous. */
  private static final double CLEAR_LEAD = 0.9;

  private static final int MAX_NAMED = 4;

  private static final Rejection NO_MESSAGE =
      new Rejection(
          ErrorCode.AMBIGUOUS_DIALECT,
          "This is likelier to be random keys than a text in any dialect tried; name the dialect to"
              + " read it all the same.");

  /**
   * If the first candidate is itself an {@code auto}, it is tried alone first. When its confidence
   * reaches {@link #SURE}, the other candidates are not tried and their models need not be loaded.
   */
  private final @Nullable Auto first;

  private final List<Candidate> candidates;
  private final Language ownLanguage;

  Auto(List<Definition> listed, Language ownLanguage) {
    this.first =
        startsWithAuto(listed)
            ? new Auto(listed.get(0).candidates(), listed.get(0).language())
            : null;
    List<Definition> dialects =
        first == null
            ? listed
            : Stream.concat(listed.get(0).candidates().stream(), listed.stream().skip(1)).toList();
    List<Language> alphabetic =
        Stream.concat(Stream.of(ownLanguage), dialects.stream().map(Definition::language))
            .filter(language -> !language.equals(Language.CHINESE))
            .distinct()
            .toList();
    this.candidates = dialects.stream().map(dialect -> Candidate.of(dialect, alphabetic)).toList();
    this.ownLanguage = ownLanguage;
  }

  static boolean startsWithAuto(List<Definition> listed) {
    return !listed.isEmpty()
        && listed.get(0).notation() == Kind.AUTO
        && listed.get(0).candidates().stream().allMatch(Auto::canWeigh);
  }

  /**
   * Whether a language model can score this dialect's texts. None can for kana, Hangul, lookups,
   * phonewords or another {@code auto}.
   */
  static boolean canWeigh(Definition dialect) {
    return dialect.notation().isInferred()
        || (dialect.notation().isExact() && (dialect.script() == Script.NONE || dialect.infers()));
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
    Text sure = sureOfFirst(message, top);
    if (sure != null) {
      return sure;
    }
    List<Parse> parses = parses(message);
    if (parses.isEmpty()) {
      return furthestRejection(message);
    }
    Ranking ranking = new Ranking(parses, ownLanguage, top, Ranking.HOPELESS);
    if (!ranking.foundLanguage()) {
      return noMessage(message);
    }
    return ranking.shareOfLeader() < CLEAR_LEAD
        ? ambiguous(ranking.attempts())
        : new Text(ranking.attempts().get(0).dialect(), ranking.readings());
  }

  private @Nullable Text sureOfFirst(byte[] message, int top) {
    return first != null
            && first.read(message, top) instanceof Text text
            && text.confidence().orElseThrow() >= SURE
        ? text
        : null;
  }

  /**
   * Rejects a message that looks like random keys. It may still be a name or a puzzle's answer, so
   * the rejection quotes the likeliest exact reading.
   */
  private Rejection noMessage(byte[] message) {
    List<Parse> exact =
        (first == null ? this : first)
            .parses(message).stream().filter(parse -> parse.typed() != null).toList();
    return new Ranking(exact, ownLanguage, 1, Double.POSITIVE_INFINITY)
        .attempts().stream()
            .filter(attempt -> attempt.words().codePoints().anyMatch(Character::isLetter))
            .findFirst()
            .map(
                best ->
                    new Rejection(
                        NO_MESSAGE.code(),
                        NO_MESSAGE.message()
                            + " In "
                            + best.dialect()
                            + " it is "
                            + Quotes.of(best.text())
                            + "."))
            .orElse(NO_MESSAGE);
  }

  /** The likeliest readings, whether or not one of them has a clear lead. */
  List<Reading> readings(byte[] message, int top) {
    Text sure = sureOfFirst(message, top);
    if (sure != null) {
      return sure.readings();
    }
    List<Parse> parses = parses(message);
    List<Reading> hopeful = new Ranking(parses, ownLanguage, top, Ranking.HOPELESS).readings();
    return hopeful.isEmpty()
        ? new Ranking(parses, ownLanguage, top, Double.POSITIVE_INFINITY).readings()
        : hopeful;
  }

  private List<Parse> parses(byte[] message) {
    Surroundings around = Surroundings.of(message);
    return candidates.stream()
        .flatMap(candidate -> candidate.parses(message, around).stream())
        .toList();
  }

  /** The best text of each candidate that has one, by the candidate's name and best first. */
  Map<String, Result> readInEach(byte[] message) {
    Map<String, Result> texts = new LinkedHashMap<>();
    Ranking ranking = new Ranking(parses(message), ownLanguage, 1, Double.POSITIVE_INFINITY);
    ranking.attempts().stream()
        .map(attempt -> new Text(attempt.dialect(), List.of(ranking.readingOf(attempt))))
        .sorted(Comparator.comparingDouble(text -> -text.confidence().orElseThrow()))
        .forEach(text -> texts.putIfAbsent(text.dialect(), text));
    return texts;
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
