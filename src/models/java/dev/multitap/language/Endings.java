package dev.multitap.language;

import dev.multitap.language.Lexicon.Entry;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Lets a word stand in for its other forms on the same keys, as TRZYMAŁ does for TRZYMAJ and HABLE
 * for HABLÉ. Books and encyclopedias have few of the persons and moods in which people write to
 * each other, so a corpus that has seen only one form is no evidence against the other.
 */
final class Endings {
  private static final int ENDING_LETTERS = 2;
  private static final int LEAST_STEM_LETTERS = 3;

  /**
   * Of a word's chance, the part that it lends to a form that is as common as itself. A rarer one
   * gets less.
   */
  private static final double LOAN = 0.1;

  private Endings() {}

  /** For each word, its rarer forms as further spellings of it. */
  static List<Entry> of(LanguageModel model) {
    List<Entry> loans = new ArrayList<>();
    for (List<Entry> forms :
        model.lexicon.entries().stream()
            .collect(Collectors.groupingBy(Endings::family, TreeMap::new, Collectors.toList()))
            .values()) {
      for (Entry lender : forms) {
        for (Entry form : forms) {
          double ratio = CorpusModels.chance(model, form) / CorpusModels.chance(model, lender);
          if (ratio < 1) {
            loans.add(new Entry(form.spelling(), lender.word(), LOAN * Math.sqrt(ratio), ""));
          }
        }
      }
    }
    return loans;
  }

  /** The keys of a word, and its stem without accents. */
  private static String family(Entry entry) {
    String plain =
        Normalizer.normalize(entry.spelling(), Normalizer.Form.NFD).replaceAll("\\p{M}", "");
    int stem =
        Math.max(plain.length() - ENDING_LETTERS, Math.min(plain.length(), LEAST_STEM_LETTERS));
    return Calibration.keys(entry.spelling()) + plain.substring(0, stem);
  }
}
