package dev.multitap.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds a table's header and separator, in lines as spreadsheets save them: below a title, and
 * again wherever files were joined.
 */
public final class HeaderFinder {
  private static final int MAX_TITLE_LINES = 100;

  private final List<List<String>> wanted;
  private @Nullable TableHeader header;
  private int headerLetterSum;
  private boolean hasOneName;
  private @Nullable TableHeader widestTitle;
  private int titleLines;

  /** A header has all the names of one of these lists, of which the earlier are preferred. */
  public HeaderFinder(List<List<String>> wanted) {
    this.wanted = wanted;
  }

  /**
   * Takes the next line, and gives it as a header if it is one.
   *
   * @param hasRows whether a row has followed the last header
   */
  public @Nullable TableHeader take(byte[] line, boolean hasRows) {
    // A title may itself say "Keys", so a lone name yields to a header that follows it.
    boolean searching = header == null || (!hasRows && hasOneName);
    if (!searching && letterSum(line) != headerLetterSum) {
      return null;
    }
    List<TableHeader> readings = readings(line);
    TableHeader found = withWantedNames(readings);
    if (found != null && (header == null || searching || found.hasNamesOf(header))) {
      header = found;
      headerLetterSum = letterSum(line);
      hasOneName = found.namedCount() == 1;
      return found;
    }
    if (header == null) {
      titleLines++;
      if (readings.get(0).namedCount() > (widestTitle == null ? 0 : widestTitle.namedCount())) {
        widestTitle = readings.get(0);
      }
    }
    return null;
  }

  /** While no header is found, the line that is most like one. Null if all have been blank. */
  public @Nullable TableHeader nearestMiss() {
    return header == null ? widestTitle : null;
  }

  /** Whether more lines than a title has have passed with no header. */
  public boolean hasGivenUp() {
    return header == null && titleLines > MAX_TITLE_LINES;
  }

  private @Nullable TableHeader withWantedNames(List<TableHeader> readings) {
    return wanted.stream()
        .flatMap(names -> readings.stream().filter(line -> names.stream().allMatch(line::has)))
        .findFirst()
        .orElse(null);
  }

  /** The line as each separator splits it, from the most columns down. */
  private static List<TableHeader> readings(byte[] line) {
    String text = new String(line, ISO_8859_1).substring(Blanks.markLength(line));
    return CsvSyntax.SEPARATORS
        .chars()
        .mapToObj(separator -> new CsvSyntax((char) separator))
        .map(syntax -> new TableHeader(syntax, syntax.read(text).values()))
        .sorted(Comparator.comparingInt(reading -> -reading.names().size()))
        .toList();
  }

  /** A quick test that every line with a header's names passes, in any order and any case. */
  private static int letterSum(byte[] line) {
    int sum = 0;
    for (byte character : line) {
      int small = character | ' ';
      sum += small >= 'a' && small <= 'z' ? small : 0;
    }
    return sum;
  }
}
