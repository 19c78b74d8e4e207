package dev.multitap.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.multitap.envelope.Role;
import dev.multitap.text.Blanks;
import dev.multitap.text.Quotes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A line read as the names of a table's columns. Like all cells, the names hold one character for
 * each byte of the file, so that columns in any encoding are printed again as they were.
 */
record CsvHeader(CsvSyntax syntax, List<String> names, int letterSum) {
  private static final int MAX_LISTED = 20;
  private static final Pattern LIKE_A_TIME =
      Pattern.compile("time|stamp|\\b(?:date|ts|t|ms|millis|seconds|when)\\b");

  /** The line as split by the separator that gives it the most columns. */
  static CsvHeader widest(String line) {
    return readings(line).get(0);
  }

  /** The line as a header, if it names a column of keys or else one of presses. */
  static Optional<CsvHeader> namingKeys(String line, FileSpec spec) {
    return readings(line).stream()
        .filter(header -> header.keysRole(spec).isPresent())
        .min(Comparator.comparing(header -> header.keysRole(spec).orElseThrow()));
  }

  Optional<Role> keysRole(FileSpec spec) {
    return Stream.of(Role.KEYS, Role.PRESS)
        .filter(role -> spec.format().mayHold(role) && !columnsNamed(spec.field(role)).isEmpty())
        .findFirst();
  }

  /** A quick test that every line with these names passes, in any order and any case. */
  boolean mayBe(byte[] line) {
    return letterSum(line) == letterSum;
  }

  boolean hasNamesOf(CsvHeader other) {
    return Set.copyOf(foldedNames()).equals(Set.copyOf(other.foldedNames()));
  }

  boolean hasOrderOf(CsvHeader other) {
    return foldedNames().equals(other.foldedNames());
  }

  private List<String> foldedNames() {
    return names.stream().map(name -> fold(text(name))).toList();
  }

  private static int letterSum(byte[] line) {
    int sum = 0;
    for (byte character : line) {
      int small = character | ' ';
      sum += small >= 'a' && small <= 'z' ? small : 0;
    }
    return sum;
  }

  private static List<CsvHeader> readings(String line) {
    return CsvSyntax.SEPARATORS
        .chars()
        .mapToObj(separator -> new CsvSyntax((char) separator))
        .map(
            syntax ->
                new CsvHeader(
                    syntax, syntax.read(line).values(), letterSum(line.getBytes(ISO_8859_1))))
        .sorted(Comparator.comparingInt(header -> -header.names.size()))
        .toList();
  }

  static String text(String cell) {
    return Blanks.strip(new String(cell.getBytes(ISO_8859_1), UTF_8));
  }

  int namedCount() {
    return others(List.of()).size();
  }

  /** The column of each role that has one. Throws if the table cannot be read without a guess. */
  Map<Role, Integer> columns(Role keysRole, FileSpec spec, Place place) throws IOException {
    Map<Role, Integer> columns = new EnumMap<>(Role.class);
    for (Role role : List.of(keysRole, Role.DIALECT, Role.SENDER, Role.TIME)) {
      Integer column = column(spec.field(role), place);
      if (column != null) {
        columns.put(role, column);
      } else if (spec.named().contains(role)
          || (role == Role.TIME && keysRole == Role.PRESS && seemsTimed(columns.values()))) {
        throw missing(place.file(), role, spec);
      }
    }
    return columns;
  }

  int conditionColumn(String name, Place place) throws IOException {
    Integer column = column(name, place);
    if (column == null) {
      throw missing(place.file(), name, "check --where and --end");
    }
    return column;
  }

  private @Nullable Integer column(String name, Place place) throws IOException {
    List<Integer> found = columnsNamed(name);
    if (found.size() > 1) {
      throw new IOException(place + " has two columns named " + Quotes.of(name) + "; rename one.");
    }
    return found.isEmpty() ? null : found.get(0);
  }

  IOException missingKeys(String file, FileSpec spec) {
    return missing(file, spec.format().mayHold(Role.KEYS) ? Role.KEYS : Role.PRESS, spec);
  }

  private IOException missing(String file, Role role, FileSpec spec) {
    return missing(file, spec.field(role), "name one with --" + role.groupName() + "-field");
  }

  private IOException missing(String file, String name, String remedy) {
    return new IOException(
        file
            + " has no column "
            + Quotes.of(name)
            + "; "
            + remedy
            + ". "
            + (String.join("", names).indexOf(0) >= 0
                ? "If the file is in UTF-16, say so with --encoding."
                : "Its columns are " + list(List.of()) + "."));
  }

  /** The names of the columns other than these, for a message. */
  String list(Collection<Integer> used) {
    return others(used).stream()
        .limit(MAX_LISTED)
        .map(Quotes::of)
        .collect(Collectors.joining(", "));
  }

  /** The header with the columns of the results, which take no name that the table has. */
  String extended(String textField) {
    List<String> all = new ArrayList<>(names);
    for (String name : List.of(textField, "error")) {
      String free = columnsNamed(name).isEmpty() ? name : "multitap." + name;
      all.add(new String(free.getBytes(UTF_8), ISO_8859_1));
    }
    return syntax.write(all);
  }

  /** Presses read without their times would run together. */
  private boolean seemsTimed(Collection<Integer> used) {
    return others(used).stream().anyMatch(name -> LIKE_A_TIME.matcher(fold(name)).find());
  }

  private List<String> others(Collection<Integer> used) {
    return IntStream.range(0, names.size())
        .filter(column -> !used.contains(column))
        .mapToObj(column -> text(names.get(column)))
        .filter(name -> !name.isEmpty())
        .toList();
  }

  private List<Integer> columnsNamed(String name) {
    String wanted = fold(name);
    return IntStream.range(0, names.size())
        .filter(column -> fold(text(names.get(column))).equals(wanted))
        .boxed()
        .toList();
  }

  /** Case does not matter, and neither does what stands between words. */
  private static String fold(String name) {
    StringBuilder folded = new StringBuilder();
    Blanks.strip(name)
        .codePoints()
        .map(letter -> letter == '_' || letter == '-' ? ' ' : Character.toLowerCase(letter))
        .forEach(folded::appendCodePoint);
    return folded.toString();
  }
}
