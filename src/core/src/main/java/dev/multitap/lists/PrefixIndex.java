package dev.multitap.lists;

import java.util.Arrays;
import java.util.stream.LongStream;

/**
 * Narrows a list down to the entries that some keys might spell, by a binary search.
 *
 * <p>It has one number for each way to start spelling an entry. The high bits hold the first
 * thirteen keys, in three bits each, and the low bits the entry's number. Only the keys 2 to 9
 * count, so it makes no difference whether a caller parts her words with 0 or 1.
 */
final class PrefixIndex {
  private static final int KEY_BITS = 3;
  private static final int DEPTH = 13;
  private static final int ENTRY_BITS = 24;

  private final long[] starts;

  /** A part of the index, which may hold an entry several times. */
  record Range(int from, int to) {
    int size() {
      return to - from;
    }
  }

  PrefixIndex(PackedTexts spellings, ListSpec.Match match, char keyOfE) {
    Builder builder = new Builder(LongStream.builder(), keyOfE);
    for (int entry = 0; entry < spellings.size(); entry++) {
      String spelling = spellings.get(entry);
      int end = match == ListSpec.Match.WHOLE ? 1 : spelling.length();
      for (int from = 0; from < end; from = spelling.indexOf(Speller.WORD_END, from) + 1) {
        builder.add(entry, spelling.substring(from) + spelling.substring(0, from), 0, 0);
      }
    }
    starts = builder.starts.build().toArray();
    Arrays.sort(starts);
  }

  private record Builder(LongStream.Builder starts, char keyOfE) {
    /** Adds a start that has so many keys already, and goes on with the rest of a spelling. */
    void add(long start, String rest, int from, int keys) {
      long number = start;
      int depth = keys;
      for (int i = from; i < rest.length() && depth < DEPTH; i++) {
        char symbol = rest.charAt(i);
        if (symbol == Speller.OPTIONAL_E && counts(keyOfE)) {
          add(number | bits(keyOfE, depth), rest, i + 1, depth + 1);
        } else if (counts(symbol)) {
          number |= bits(symbol, depth++);
        }
      }
      starts.add(number);
    }
  }

  /** Where the entries lie that the keys might be the start of, or else the whole of. */
  Range find(String keys, ListSpec.Match match) {
    long lowest = 0;
    int depth = 0;
    for (int i = 0; i < keys.length() && depth < DEPTH; i++) {
      if (counts(keys.charAt(i))) {
        lowest |= bits(keys.charAt(i), depth++);
      }
    }
    int openBits = ENTRY_BITS + (match == ListSpec.Match.WHOLE ? 0 : KEY_BITS * (DEPTH - depth));
    return new Range(countUpTo(lowest - 1), countUpTo(lowest | ((1L << openBits) - 1)));
  }

  /** The entries of a range in the list's order, each as often as the range has it. */
  int[] entries(Range range) {
    int[] entries = new int[range.size()];
    Arrays.setAll(entries, i -> (int) starts[range.from + i] & ((1 << ENTRY_BITS) - 1));
    Arrays.sort(entries);
    return entries;
  }

  private int countUpTo(long highest) {
    int low = 0;
    int high = starts.length;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (starts[middle] <= highest) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private static boolean counts(char key) {
    return key >= '2' && key <= '9';
  }

  private static long bits(char key, int depth) {
    return (long) (key - '2') << (ENTRY_BITS + KEY_BITS * (DEPTH - 1 - depth));
  }
}
