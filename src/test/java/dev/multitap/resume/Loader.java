package dev.multitap.resume;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.multitap.files.LogFile;
import dev.multitap.files.LogReader;
import dev.multitap.files.Row;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** Runs {@code send --once} with a list for the topic and a map for the bookmarks. */
final class Loader {
  /** What one run said. It is clean if the command would exit with 0. */
  record Report(List<String> faults, boolean waits, String failure) {
    boolean isClean() {
      return faults.isEmpty() && !waits && failure == null;
    }
  }

  private static final class Killed extends RuntimeException {}

  final List<String> topic = new ArrayList<>();
  final Map<String, byte[]> stored = new HashMap<>();
  Instant now = Instant.parse("2026-05-01T12:00:00Z");
  String key;

  /** Writes a file as if that were happening now. */
  Path write(Path file, byte[] content) throws IOException {
    return Files.setLastModifiedTime(Files.write(file, content), FileTime.from(now));
  }

  void waitAMinute() {
    now = now.plusSeconds(60);
  }

  Report load(LogReader reader, Path... files) throws IOException {
    return load(reader, List.of(files), Integer.MAX_VALUE, () -> {});
  }

  /** It commits at every third safe point, and is killed at the one given. */
  Report load(LogReader reader, List<Path> files, int killedAt, Runnable atSafePoint)
      throws IOException {
    Bookmarks bookmarks = new Bookmarks();
    for (var entry : stored.entrySet()) {
      bookmarks.load(entry.getKey(), entry.getValue());
    }
    List<String> uncommitted = new ArrayList<>();
    List<String> faults = new ArrayList<>();
    OnceLoad load =
        new OnceLoad(
            reader,
            bookmarks,
            key,
            now,
            row -> {
              if (row instanceof Row.Fault fault) {
                faults.add(fault.place().describe(fault.rejection()));
              }
              return row instanceof Row.Message message
                  && uncommitted.add(new String(message.keys(), UTF_8));
            });
    Runnable commit =
        () -> {
          load.takeBookmarks()
              .forEach(bookmark -> stored.put(bookmark.id(), Bookmarks.toJson(bookmark)));
          topic.addAll(uncommitted);
          uncommitted.clear();
        };
    List<LogFile> logs = new ArrayList<>();
    for (Path file : files) {
      logs.add(LogFile.of(file, UTF_8));
    }
    AtomicInteger points = new AtomicInteger();
    try {
      load.run(
          logs,
          () -> {
            atSafePoint.run();
            if (points.incrementAndGet() == killedAt) {
              throw new Killed();
            } else if (points.get() % 3 == 0 && points.get() < 1000) {
              commit.run();
            }
          },
          commit);
      return new Report(faults, !load.unfinished().isEmpty(), null);
    } catch (IOException | Killed e) {
      return new Report(faults, false, e.toString());
    }
  }
}
