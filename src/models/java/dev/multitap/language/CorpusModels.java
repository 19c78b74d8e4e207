package dev.multitap.language;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.lang.Character.UnicodeScript;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/**
 * Makes a model for each language of a folder, from its sentences and its list of words. See {@code
 * src/models/generate}.
 */
public final class CorpusModels {
  private static final Pattern LISTED = Pattern.compile(" word=([^,]+),f=([1-9]\\d*)");

  /** A list's {@code f} is a logarithm of frequency, to about this base. */
  private static final double FREQUENCY_BASE = 1.08;

  /** With these two limits, all the models fit a small heap together. */
  private static final int MAX_LISTED = 150_000;

  private static final double LEAST_GAIN = 2;

  /** Sentences that are not learned, and on which the trust is chosen. */
  private static final int SET_ASIDE = 600;

  /** Text of another source is harder, so a model gets this part of the power that fits its own. */
  private static final double MARGIN = 0.7;

  /**
   * Messages name people far more often than these corpora do, so names get this part of a list.
   */
  private static final double NAMES_SHARE = 0.1;

  private static final double RAREST_NAME = 1e-6;

  /** A commoner word is an ordinary one that some title has given a capital. */
  private static final double COMMONEST_NAME = 1e-4;

  private static final List<String> T9_KEYS =
      List.of(
          "ABCÆАБВГ",
          "DEFДЕЖЗ",
          "GHIИКЛ",
          "JKLŁМНОП",
          "MNOŒРСТУ",
          "PQRSßФХЦЧ",
          "TUVШЩЪЫ",
          "WXYZЬЭЮЯ");

  private CorpusModels() {}

  /** Takes the folder, and the directory to write to. */
  public static void main(String[] args) throws IOException {
    List<Path> files;
    try (Stream<Path> all = Files.list(Path.of(args[0]))) {
      files = all.sorted().toList();
    }
    Map<String, Map<String, Double>> lists = new TreeMap<>();
    for (Path file : files) {
      String name = file.getFileName().toString();
      if (name.endsWith("_wordlist.combined.gz")) {
        lists.put(name.substring(0, name.indexOf('_')), weights(lines(file)));
      }
    }
    Map<String, Double> names = names(lists.values());
    for (String code : lists.keySet()) {
      ShippedModels.write(
          make(lines(Path.of(args[0], code + ".txt.gz")), lists.get(code), names),
          Path.of(args[1], code + ".model"));
    }
  }

  /** The commonest words come first, and so get small numbers, which compress well. */
  private static Map<String, Double> weights(List<String> list) {
    Map<String, Double> weights = new LinkedHashMap<>();
    list.stream()
        .map(LISTED::matcher)
        .filter(Matcher::lookingAt)
        .limit(MAX_LISTED)
        .forEach(
            entry ->
                weights.put(
                    entry.group(1),
                    StrictMath.pow(FREQUENCY_BASE, Integer.parseInt(entry.group(2)))));
    return weights;
  }

  /** The words that some list writes with a capital, each as common as it is in English speech. */
  private static Map<String, Double> names(Collection<Map<String, Double>> lists) {
    Set<String> capitalized =
        lists.stream()
            .flatMap(list -> list.keySet().stream())
            .filter(Pattern.compile("\\p{Lu}\\p{Ll}+").asMatchPredicate())
            .map(name -> name.toUpperCase(Locale.ROOT))
            .collect(Collectors.toSet());
    LanguageModel english = Language.ENGLISH.model();
    Map<String, Double> names = new LinkedHashMap<>();
    for (Lexicon.Entry entry : english.lexicon.entries()) {
      double chance =
          entry.share()
              * StrictMath.exp(
                  Cost.logProbability(Ngrams.costOf(english.words.next(Trie.ROOT, entry.word()))));
      if (capitalized.contains(entry.spelling())
          && chance >= RAREST_NAME
          && chance <= COMMONEST_NAME) {
        names.put(entry.spelling(), chance);
      }
    }
    return names;
  }

  private static List<String> lines(Path file) throws IOException {
    try (InputStream in = new GZIPInputStream(Files.newInputStream(file))) {
      return new String(in.readAllBytes(), UTF_8).lines().distinct().toList();
    }
  }

  private static LanguageModel make(
      List<String> corpus, Map<String, Double> list, Map<String, Double> names) {
    List<String> sentences = new ArrayList<>(corpus);
    Collections.shuffle(sentences, new Random(1));
    Trainer trainer = new Trainer();
    list.forEach(trainer::addListed);
    if (UnicodeScript.of(list.keySet().iterator().next().charAt(0)) == UnicodeScript.LATIN) {
      double scale = NAMES_SHARE * sum(list) / sum(names);
      names.forEach((name, chance) -> trainer.addListed(name, scale * chance));
    }
    sentences.stream().skip(SET_ASIDE).forEach(trainer::add);
    trainer.countContexts();
    LanguageModel model = trainer.finish(LEAST_GAIN);
    int fitted = bestPower(trials(model, sentences.subList(0, SET_ASIDE)));
    System.out.printf(
        "%d names. The power that fits the sentences set aside is %.2f.%n",
        names.size(), fitted / 100.0);
    Trust trust = new Trust(Trust.USUAL.usual(), (int) Math.round(MARGIN * fitted));
    return new LanguageModel(model.lexicon, model.words, model.letters, trust);
  }

  private static double sum(Map<String, Double> weights) {
    return weights.values().stream().mapToDouble(Double::doubleValue).sum();
  }

  /** A sentence that was read from its T9 keys, with the odds that the model gave its reading. */
  private record Trial(boolean isRight, double odds) {
    double logLoss(double power) {
      return StrictMath.log1p(StrictMath.pow(odds, isRight ? -power : power));
    }
  }

  /** In hundredths, the power of the odds that best foretells which readings are right. */
  private static int bestPower(List<Trial> trials) {
    List<Trial> aboveEven = trials.stream().filter(trial -> trial.odds > 1).toList();
    return IntStream.rangeClosed(1, 100)
        .boxed()
        .min(
            Comparator.comparingDouble(
                power ->
                    aboveEven.stream().mapToDouble(trial -> trial.logLoss(power / 100.0)).sum()))
        .orElseThrow();
  }

  private static List<Trial> trials(LanguageModel model, List<String> sentences) {
    List<String> texts =
        sentences.stream()
            .map(CorpusModels::plain)
            .filter(
                text ->
                    !text.isEmpty()
                        && text.chars().allMatch(next -> next == ' ' || keyOf(next) >= 0))
            .toList();
    Set<Integer> alphabet =
        texts.stream().flatMap(text -> text.chars().boxed()).collect(Collectors.toSet());
    List<Choices> keys =
        IntStream.range(0, T9_KEYS.size())
            .mapToObj(
                key ->
                    Choices.anyOf(
                        alphabet.stream()
                            .filter(letter -> keyOf(letter) == key)
                            .sorted(Comparator.naturalOrder())
                            .mapToInt(letter -> letter)
                            .toArray()))
            .toList();
    List<Trial> trials = new ArrayList<>();
    for (String text : texts) {
      Guesses guesses =
          model.guess(
              text.chars()
                  .mapToObj(next -> next == ' ' ? Choices.only(' ') : keys.get(keyOf(next)))
                  .toList(),
              1);
      double share = StrictMath.exp(guesses.best().get(0).logProbability() - guesses.logTotal());
      trials.add(
          new Trial(guesses.best().get(0).text().equals(text), share / Math.max(1e-6, 1 - share)));
    }
    return trials;
  }

  private static String plain(String sentence) {
    return Normalizer.normalize(sentence, Normalizer.Form.NFC)
        .replaceAll("['’]", "")
        .replaceAll("\\P{L}+", " ")
        .strip()
        .codePoints()
        .map(Character::toUpperCase)
        .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
        .toString();
  }

  private static int keyOf(int letter) {
    int plain = Normalizer.normalize(Character.toString(letter), Normalizer.Form.NFD).charAt(0);
    return IntStream.range(0, T9_KEYS.size())
        .filter(key -> T9_KEYS.get(key).indexOf(plain) >= 0)
        .findFirst()
        .orElse(-1);
  }
}
