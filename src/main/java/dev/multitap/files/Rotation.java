package dev.multitap.files;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Puts the logs of a folder in order, oldest first, by the names that rotation gives them. */
public final class Rotation {
  private static final Pattern NAME =
      Pattern.compile(
          "(?<stem>.+?)(?:\\.(?<age>\\d{1,3})|[._-](?<date>\\d{4}[\\d._T-]*\\d))?(?<type>\\.[A-Za-z]+)??(?:\\.gz)?",
          Pattern.DOTALL);

  /** Sorts after any date. */
  private static final String UNDATED = "~";

  private record Name(Path path, String log, String date, int age) {
    static Name of(Path path) {
      Matcher parts = NAME.matcher(path.getFileName().toString());
      if (!parts.matches()) {
        throw new IllegalStateException("Every name matches, but not " + path);
      }
      return new Name(
          path,
          parts.group("stem") + requireNonNullElse(parts.group("type"), ""),
          requireNonNullElse(parts.group("date"), UNDATED),
          Integer.parseInt(requireNonNullElse(parts.group("age"), "-1")));
    }
  }

  private Rotation() {}

  /** A folder's files that are not hidden, or else just this path. */
  public static List<Path> filesAt(Path path) throws IOException {
    if (!Files.isDirectory(path)) {
      return List.of(path);
    }
    try (Stream<Path> entries = Files.list(path)) {
      List<Path> files =
          entries
              .filter(
                  file ->
                      Files.isRegularFile(file) && !file.getFileName().toString().startsWith("."))
              .map(Name::of)
              .sorted(
                  Comparator.comparing(Name::log)
                      .thenComparing(Name::date)
                      .thenComparing(Name::age, Comparator.reverseOrder())
                      .thenComparing(Name::path))
              .map(Name::path)
              .toList();
      if (files.isEmpty()) {
        throw new IOException("The folder " + path + " holds no files; check --file.");
      }
      return files;
    }
  }
}
