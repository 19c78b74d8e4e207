package dev.multitap.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.text.Normalizer;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A line read as the names of a table's columns. Like all cells, the names hold one character for
 * each byte of the file, so that columns in any encoding are printed again as they were.
 */
public record TableHeader(CsvSyntax syntax, List<String> names) {
  private static final int MAX_LISTED = 20;

  /** A cell's text, without the blanks around it. */
  public static String text(String cell) {
    boolean isAscii = true;
    for (int i = 0; i < cell.length(); i++) {
      isAscii &= cell.charAt(i) < 0x80;
    }
    return Blanks.strip(isAscii ? cell : new String(cell.getBytes(ISO_8859_1), UTF_8));
  }

  public boolean has(String name) {
    return foldedNames().contains(fold(name));
  }

  /**
   * The column with a name, or null if there is none.
   *
   * @param place the header's file and line, for the exception if there are two
   */
  public @Nullable Integer column(String name, String place) throws IOException {
    int first = foldedNames().indexOf(fold(name));
    if (first != foldedNames().lastIndexOf(fold(name))) {
      throw new IOException(place + " has two columns named " + Quotes.of(name) + "; rename one.");
    }
    return first < 0 ? null : first;
  }

  public IOException missing(String file, String name, String remedy) {
    return new IOException(
        file
            + " has no column "
            + Quotes.of(name)
            + "; "
            + remedy
            + (seemsUtf16() ? "." : ". Its columns are " + list(List.of()) + "."));
  }

  /** Whether it has the NULs that UTF-16 shows when it is read byte by byte. */
  public boolean seemsUtf16() {
    return String.join("", names).indexOf(0) >= 0;
  }

  /** The names of the columns other than these, for a message. */
  public String list(Collection<Integer> used) {
    return others(used).stream()
        .limit(MAX_LISTED)
        .map(Quotes::of)
        .collect(Collectors.joining(", "));
  }

  /** The names of the columns other than these, less the empty ones. */
  public List<String> others(Collection<Integer> used) {
    return IntStream.range(0, names.size())
        .filter(column -> !used.contains(column))
        .mapToObj(column -> text(names.get(column)))
        .filter(name -> !name.isEmpty())
        .toList();
  }

  /** A row's cells beyond the header, unless they are all blank. */
  public List<String> surplus(List<String> cells) {
    if (cells.size() <= names.size()) {
      return List.of();
    }
    List<String> rest = cells.subList(names.size(), cells.size());
    return rest.stream().allMatch(String::isBlank) ? List.of() : rest;
  }

  public boolean hasOrderOf(TableHeader other) {
    return foldedNames().equals(other.foldedNames());
  }

  boolean hasNamesOf(TableHeader other) {
    return Set.copyOf(foldedNames()).equals(Set.copyOf(other.foldedNames()));
  }

  int namedCount() {
    return others(List.of()).size();
  }

  /** Case does not matter, and neither does what stands between words. */
  public static String fold(String name) {
    StringBuilder folded = new StringBuilder();
    Normalizer.normalize(Blanks.strip(name), Normalizer.Form.NFC)
        .codePoints()
        .map(letter -> letter == '_' || letter == '-' ? ' ' : Character.toLowerCase(letter))
        .forEach(folded::appendCodePoint);
    return folded.toString();
  }

  private List<String> foldedNames() {
    return names.stream().map(name -> fold(text(name))).toList();
  }
}
