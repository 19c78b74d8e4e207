package dev.multitap.files;

import static java.util.Objects.requireNonNullElse;

import dev.multitap.text.Time;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * Puts rotated logs in order, oldest first: by their names, and by their times if they have any.
 */
public final class Rotation {
  private static final List<String> PACKINGS =
      List.of(".gz", ".xz", ".bz2", ".zst", ".lz4", ".lz", ".Z", ".zip");

  /**
   * Splits a name such as {@code keys.log.2.gz}. An IP address stays in the stem, so the 1 of
   * {@code 10.0.0.1.log} is not taken for an age.
   */
  private static final Pattern NAME =
      Pattern.compile(
          "(?<stem>(?>\\d{1,3}(?:\\.\\d{1,3}){3}|.)+?)"
              + "(?:\\.(?<age>\\d{1,3})|[._-](?<date>\\d{4}[\\d._T-]*\\d))?(?<type>\\.[A-Za-z]+)??"
              + PACKINGS.stream()
                  .map(Pattern::quote)
                  .collect(Collectors.joining("|", "(?<packing>", ")?")),
          Pattern.DOTALL);

  public static final Comparator<Name> OLDEST_FIRST =
      Comparator.comparing(Name::log)
          .thenComparing(Name::date)
          .thenComparing(Name::age, Comparator.reverseOrder())
          .thenComparing(Name::path);

  /** Sorts after any date. */
  private static final String UNDATED = "~";

  /**
   * A file's name, split into the live log's path and what rotation has added. {@code
   * keys.log.2.gz} has the log {@code keys.log}, the age 2 and the packing {@code .gz}. With no
   * number the age is -1.
   */
  public record Name(Path path, String log, String date, int age, String packing) {
    public static Name of(Path path) {
      Matcher parts = NAME.matcher(String.valueOf(path.getFileName()));
      if (!parts.matches()) {
        throw new IllegalStateException("Every name matches, but not " + path);
      }
      return new Name(
          path,
          path.resolveSibling(parts.group("stem") + requireNonNullElse(parts.group("type"), ""))
              .toString(),
          requireNonNullElse(parts.group("date"), UNDATED),
          Integer.parseInt(requireNonNullElse(parts.group("age"), "-1")),
          requireNonNullElse(parts.group("packing"), ""));
    }

    public boolean isRotated() {
      return age >= 0 || !date.equals(UNDATED);
    }

    public boolean isPacked() {
      return !packing.isEmpty();
    }

    /** The path without an ending such as {@code .gz}. */
    public Path unpacked() {
      String text = path.toString();
      return Path.of(text.substring(0, text.length() - packing.length()));
    }

    /**
     * Whether this is the live log of a part, as {@code keys.log} is of {@code keys.log.1} and of
     * itself.
     */
    public boolean isLiveFor(Name part) {
      return part.log.equals(path.toString());
    }

    /** Whether rotation or packing could give a file of this name another. */
    public boolean mayBecome(Name later) {
      return isLiveFor(later)
          || (log.equals(later.log) && date.equals(later.date) && age <= later.age);
    }

    /** This name in the folder of another. */
    public Name beside(Name other) {
      return of(other.path.resolveSibling(String.valueOf(path.getFileName())));
    }
  }

  private Rotation() {}

  /** A folder's files that are not hidden, or else just this path. */
  public static List<Path> filesAt(Path path) throws IOException {
    return Files.isDirectory(path) ? filesIn(path, any -> true) : List.of(path);
  }

  /** The files that rotation has made of a log, oldest first. */
  public static List<Path> rotatedFrom(Path log) throws IOException {
    Path folder = requireNonNullElse(log.getParent(), Path.of(""));
    return Files.isDirectory(log) || !Files.isReadable(folder)
        ? List.of()
        : filesIn(folder, file -> isRotatedFrom(file, log));
  }

  /** Whether a file is what was named, or lies in that folder, or is a rotated part of that log. */
  public static boolean comesUnder(Path file, Path named) {
    return file.equals(named)
        || (named.equals(file.getParent()) && !isHidden(file))
        || isRotatedFrom(file, named);
  }

  /** The names that a file may have once it is packed. */
  public static List<Path> packedNamesOf(Path file) {
    return PACKINGS.stream().map(ending -> Path.of(file + ending)).toList();
  }

  private static boolean isRotatedFrom(Path file, Path log) {
    String stem = StringUtils.substringBefore(String.valueOf(log.getFileName()), ".");
    Name name = String.valueOf(file.getFileName()).startsWith(stem) ? Name.of(file) : null;
    return name != null && name.isRotated() && name.log.equals(log.toString());
  }

  private static List<Path> filesIn(Path folder, Predicate<Path> wanted) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries
          .filter(file -> wanted.test(file) && !isHidden(file) && Files.isRegularFile(file))
          .map(Name::of)
          .sorted(OLDEST_FIRST)
          .map(Name::path)
          .toList();
    }
  }

  private static boolean isHidden(Path file) {
    return String.valueOf(file.getFileName()).startsWith(".");
  }

  /**
   * Reorders the parts of each log by their first times, since in some programs {@code .1} is the
   * newest part and in others the oldest. Files with no usable time keep their places.
   */
  public static List<LogFile> byTimes(List<LogFile> files, ReadSettings settings) {
    if (settings.spec().isBare() || settings.spec().isRecording()) {
      return files;
    }
    List<LogFile> ordered = new ArrayList<>(files);
    Map<String, List<Integer>> placesByLog = new HashMap<>();
    for (int i = 0; i < files.size(); i++) {
      Path path = files.get(i).regularFile();
      if (path != null) {
        placesByLog.computeIfAbsent(Name.of(path).log, log -> new ArrayList<>()).add(i);
      }
    }
    for (List<Integer> places : placesByLog.values()) {
      Map<Integer, Long> starts = places.size() > 1 ? starts(places, files, settings) : Map.of();
      Iterator<Integer> earliest =
          starts.keySet().stream().sorted(Comparator.comparing(starts::get)).iterator();
      starts.keySet().forEach(place -> ordered.set(place, files.get(earliest.next())));
    }
    return ordered;
  }

  /** A time with no day, or one that counts from a start of its own, orders no files. */
  private static Map<Integer, Long> starts(
      List<Integer> places, List<LogFile> files, ReadSettings settings) {
    Map<Integer, Long> starts = new TreeMap<>();
    Long before = null;
    for (int place : places) {
      Time time = firstTime(files.get(place), settings);
      if (!time.isElapsed()
          && time.form() != Time.Form.UNKNOWN
          && time.form() != Time.Form.NO_DAY) {
        before = before == null ? time.millis() : time.nearestTo(before);
        starts.put(place, before);
      }
    }
    return starts;
  }

  /** The first time that a file's rows give. A fault is left for the real reading to report. */
  private static Time firstTime(LogFile file, ReadSettings settings) {
    try (TextFile text = new TextFile(settings.unprinted(), file)) {
      Feed<Row> rows = Batch.rowsOf(text);
      for (Row row; (row = rows.next()) != null; ) {
        if (row instanceof Row.Press press) {
          return press.event().time();
        } else if (row instanceof Row.Message message) {
          Long millis = message.about().millis();
          return millis == null ? Time.UNKNOWN : new Time(millis, 0, Time.Form.CERTAIN);
        }
      }
      return Time.UNKNOWN;
    } catch (IOException e) {
      return Time.UNKNOWN;
    }
  }
}
