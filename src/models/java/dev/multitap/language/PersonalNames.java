package dev.multitap.language;

import com.anyascii.AnyAscii;
import dev.multitap.language.Lexicon.Entry;
import java.lang.Character.UnicodeScript;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Makes all names one word of the n-grams, with each name as a spelling of it. A corpus shows where
 * a name may stand, but its own few names say nothing of those that a message will have.
 */
final class PersonalNames {
  /** The word that stands for any name while the n-grams are counted. */
  static final String ANY = "ΩNAME";

  private static final Pattern CAPITALIZED =
      Pattern.compile("(?<!\\p{L})\\p{Lu}\\p{Ll}+(?!\\p{L})");

  private static final double RAREST = 1e-6;

  /** A commoner name is mostly an ordinary English word, as BILL is, so it counts as no more. */
  private static final double COMMONEST = 2e-4;

  /** So many of a list's own names are spellings of {@link #ANY}. */
  private static final int MAX_OWN = 3000;

  /**
   * Messages name people far more often than these corpora do: so many of their words, we assume.
   */
  private static final double SHARE_OF_WORDS = 0.04;

  private final Set<String> own;
  private final Map<String, Double> ownShares = new LinkedHashMap<>();
  private final Map<String, Double> foreign;

  /** Takes a language's list of words, commonest first, and the names of English speech. */
  PersonalNames(Map<String, Double> list, Map<String, Double> english, Set<String> elsewhere) {
    List<String> capitalized =
        list.keySet().stream()
            .filter(CAPITALIZED.asMatchPredicate())
            .filter(word -> !list.containsKey(word.toLowerCase(Locale.ROOT)))
            .toList();
    // German gives every noun a capital, so only what another language also does is a name.
    boolean nounsToo = capitalized.size() > list.size() / 3;
    List<String> names =
        capitalized.stream().filter(word -> !nounsToo || elsewhere.contains(word)).toList();
    own = Set.copyOf(names);
    names.stream()
        .limit(MAX_OWN)
        .forEach(name -> ownShares.put(name.toUpperCase(Locale.ROOT), list.get(name)));
    boolean latin = UnicodeScript.of(names.get(0).charAt(0)) == UnicodeScript.LATIN;
    foreign = latin ? english : transliterated(english, list);
  }

  /** The words of a list in another alphabet that spell English names. */
  private static Map<String, Double> transliterated(
      Map<String, Double> english, Map<String, Double> list) {
    Map<String, Double> names = new LinkedHashMap<>();
    for (String word : list.keySet()) {
      String capitals = word.toUpperCase(Locale.ROOT);
      Double chance = english.get(AnyAscii.transliterate(capitals).toUpperCase(Locale.ROOT));
      if (chance != null) {
        names.put(capitals, chance);
      }
    }
    return names;
  }

  /**
   * The words that several lists write with a capital, each as common as it is in English speech.
   */
  static Map<String, Double> ofEnglishSpeech(Collection<Map<String, Double>> lists) {
    Map<String, Long> listCounts =
        lists.stream()
            .flatMap(list -> list.keySet().stream())
            .filter(CAPITALIZED.asMatchPredicate())
            .collect(
                Collectors.groupingBy(
                    name -> name.toUpperCase(Locale.ROOT), Collectors.counting()));
    LanguageModel english = Language.ENGLISH.model();
    Map<String, Double> names = new LinkedHashMap<>();
    for (Entry entry : english.lexicon.entries()) {
      double chance = CorpusModels.chance(english, entry);
      if (listCounts.getOrDefault(entry.spelling(), 0L) > 1 && chance >= RAREST) {
        names.put(entry.spelling(), Math.min(chance, COMMONEST));
      }
    }
    return names;
  }

  Map<String, Double> foreign() {
    return foreign;
  }

  /** The sentence with {@link #ANY} in place of each name. */
  String hideIn(String sentence) {
    return CAPITALIZED
        .matcher(sentence)
        .replaceAll(word -> own.contains(word.group()) ? ANY : word.group());
  }

  /**
   * The names as spellings of a word. The language's own are half as common as the corpus has them,
   * and the foreign ones make up what messages have more.
   */
  List<Entry> spellingsOf(int word, List<String> hiddenCorpus) {
    double inCorpus =
        hiddenCorpus.stream()
            .flatMap(sentence -> Stream.of(sentence.split(" ")))
            .collect(Collectors.averagingInt(next -> next.contains(ANY) ? 1 : 0));
    Map<String, Double> shares = new LinkedHashMap<>();
    spread(0.5, ownShares, shares);
    spread(Math.max(0.5, SHARE_OF_WORDS / inCorpus - 0.5), foreign, shares);
    System.out.printf("Names are %.1f%% of the corpus. ", 100 * inCorpus);
    return shares.entrySet().stream()
        .map(name -> new Entry(name.getKey(), word, name.getValue(), ""))
        .toList();
  }

  private static void spread(
      double share, Map<String, Double> weights, Map<String, Double> shares) {
    double total = CorpusModels.sum(weights);
    weights.forEach((name, weight) -> shares.merge(name, share * weight / total, Double::sum));
  }
}
