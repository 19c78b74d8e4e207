package dev.multitap.language;

import java.text.Normalizer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.ArrayUtils;

/** Lets a model know its words also where their accents were left out. */
final class Accents {
  /** Unicode does not take these apart. */
  private static final Map<Integer, Integer> STROKED =
      Map.of((int) 'Ł', (int) 'L', (int) 'Ø', (int) 'O');

  /** For each plain capital, the model's letters that it may stand for, itself first. */
  private final Map<Integer, int[]> variants = new HashMap<>();

  Accents(Trie letters) {
    for (int node = letters.firstChild(Trie.ROOT);
        node < letters.firstChild(Trie.ROOT + 1);
        node++) {
      int letter = letters.symbols[node];
      int plain = plain(letter);
      if (plain != letter) {
        variants.put(
            plain, ArrayUtils.add(variants.getOrDefault(plain, new int[] {plain}), letter));
      }
    }
  }

  private static int plain(int letter) {
    return letter < 0x80 || !Character.isValidCodePoint(letter)
        ? letter
        : STROKED.getOrDefault(
            letter,
            Normalizer.normalize(Character.toString(letter), Normalizer.Form.NFD).codePointAt(0));
  }

  /** The same certain characters, each of which may be weighed as if it had an accent. */
  Optional<List<Choices>> allow(List<Choices> certain) {
    return variants.isEmpty() || certain.stream().anyMatch(Accents::hasAccent)
        ? Optional.empty()
        : Optional.of(certain.stream().map(this::allow).toList());
  }

  private static boolean hasAccent(Choices certain) {
    return plain(certain.all[0].symbol()) != certain.all[0].symbol();
  }

  private Choices allow(Choices certain) {
    int[] symbols = variants.get(certain.all[0].symbol());
    return symbols == null ? certain : Choices.weighedAs(certain.all[0].character(), symbols);
  }
}
