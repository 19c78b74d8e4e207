package dev.multitap.lists;

import dev.multitap.text.Quotes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** A list in memory, in which keys are looked up. Safe to share between threads. */
public final class Directory {
  private static final int MAX_ENTRIES = 10_000_000;
  private static final int MAX_SPELLING = 1000;
  private static final int MAX_WARNINGS = 10;

  /** Keys that might spell more entries than this have their answer kept, once it is known. */
  private static final int CROWD = 16;

  private static final int MAX_KEPT = 1 << 16;
  private static final int SAMPLE = 2000;

  private final ListSpec spec;
  private final char keyOfE;
  private final PackedTexts spellings = new PackedTexts();

  /** The shown cells of each entry in turn. */
  private final PackedTexts cells = new PackedTexts();

  private final List<String> columns;
  private final List<String> warnings = new ArrayList<>();
  private final PrefixIndex index;
  private final Map<String, Found> kept = new ConcurrentHashMap<>();

  /** How many entries match, and the numbers of those that are shown. */
  @SuppressWarnings("ArrayRecordComponent") // Thousands are kept, and none is changed or compared.
  public record Found(int count, int[] shown) {}

  /** Reads a list. The exception's message says what is wrong with it, and where. */
  public Directory(Path file, ListSpec spec, Speller speller) throws IOException {
    this.spec = spec;
    this.keyOfE = speller.keyOfE();
    int leftOut = 0;
    try (ListFile list = new ListFile(file, spec)) {
      for (ListFile.Entry entry; (entry = list.next()) != null; ) {
        String name = String.join(" ", entry.spelt());
        String spelling = speller.spell(name).orElse("");
        if (spellings.size() == MAX_ENTRIES) {
          throw new IOException(file + " has over ten million entries, the limit for a list.");
        } else if (!spelling.isEmpty() && spelling.length() <= MAX_SPELLING) {
          spellings.add(spelling);
          entry.shown().forEach(cells::add);
        } else if (leftOut++ < MAX_WARNINGS) {
          warnings.add(
              list.place()
                  + ": "
                  + Quotes.of(name.strip())
                  + (spelling.isEmpty() ? " cannot be typed on this keypad" : " is too long")
                  + ", so it is left out.");
        }
      }
      columns = list.shownNames();
    }
    if (leftOut > MAX_WARNINGS) {
      warnings.add(file + ": " + leftOut + " entries in all are left out.");
    } else if (spellings.size() == 0) {
      warnings.add(file + " has no entry, so nothing will be found.");
    }
    spellings.trim();
    cells.trim();
    index = new PrefixIndex(spellings, spec.match(), keyOfE);
  }

  /** A sentence for each of the first few entries that were left out. */
  public List<String> warnings() {
    return List.copyOf(warnings);
  }

  public int size() {
    return spellings.size();
  }

  /** The names of the shown columns. */
  public List<String> columns() {
    return columns;
  }

  public String cell(int entry, int column) {
    return cells.get(entry * columns.size() + column);
  }

  /** The entries that some keys spell. No keys spell none. */
  public Found find(String keys) {
    Found found = kept.get(keys);
    if (found != null) {
      return found;
    }
    PrefixIndex.Range range =
        keys.isEmpty() ? new PrefixIndex.Range(0, 0) : index.find(keys, spec.match());
    found = check(keys, index.entries(range));
    if (range.size() > CROWD && keys.length() <= Long.SIZE) {
      if (kept.size() >= Math.min(MAX_KEPT, 16 * MAX_KEPT / spec.maxMatches())) {
        kept.clear();
      }
      kept.put(keys, found);
    }
    return found;
  }

  /** Takes the candidates in the list's order. */
  private Found check(String keys, int[] candidates) {
    int room = Math.min(candidates.length, spec.maxMatches());
    int[] shown = new int[room];
    int[] withinWord = new int[room];
    int atEnd = 0;
    int within = 0;
    for (int i = 0; i < candidates.length; i++) {
      int entry = candidates[i];
      Fit fit = i > 0 && entry == candidates[i - 1] ? Fit.NONE : fit(keys, entry);
      if (fit == Fit.WITHIN_WORD && within++ < room) {
        withinWord[within - 1] = entry;
      } else if (fit.compareTo(Fit.END_OF_WORD) >= 0 && atEnd++ < room) {
        shown[atEnd - 1] = entry;
      }
    }
    int size = Math.min(room, atEnd + within);
    for (int i = atEnd; i < size; i++) {
      shown[i] = withinWord[i - atEnd];
    }
    return new Found(atEnd + within, Arrays.copyOf(shown, size));
  }

  private Fit fit(String keys, int entry) {
    String spelling = spellings.get(entry);
    if (spec.match() == ListSpec.Match.START) {
      return Fit.fromAnyWord(keys, spelling, keyOfE);
    }
    return Fit.from(0, keys, spelling, keyOfE) == Fit.WHOLE ? Fit.WHOLE : Fit.NONE;
  }

  /**
   * How many keys it takes on average, from an entry's first word on, until no other entry matches.
   * An entry that is never alone counts with all its keys. A long list is sampled evenly.
   */
  public double keysToSingleOut() {
    int count = Math.min(size(), SAMPLE);
    return IntStream.range(0, count)
        .map(i -> keysToSingleOut((int) ((long) i * size() / count)))
        .average()
        .orElse(0);
  }

  private int keysToSingleOut(int entry) {
    String keys = spellings.get(entry).replaceAll("\\s", "");
    int length = spec.match() == ListSpec.Match.WHOLE ? keys.length() : 1;
    while (length < keys.length() && find(keys.substring(0, length)).count() > 1) {
      length++;
    }
    return length;
  }
}
