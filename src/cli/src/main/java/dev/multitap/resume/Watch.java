package dev.multitap.resume;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.multitap.files.LogFile;
import dev.multitap.files.Rotation;
import dev.multitap.files.Row;
import dev.multitap.resume.Log.Extent;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Watches the files and folders that {@code send --follow} was given. It says when they need a new
 * pass, and which of them that pass can leave unread.
 */
public final class Watch {
  /** What a file is at one moment. The key stays the same when it is renamed. */
  private record State(Object key, long size, FileTime modified) {}

  /** A longer gap between two looks was spent on a backlog or on the broker. */
  private static final long MAX_PAUSE_MILLIS = 1000;

  final InstantSource clock;
  private final List<Path> given;
  private final Charset encoding;
  private final Instant start;

  /** The files as they were before the pass opened them. */
  private Map<Path, State> listing = Map.of();

  /** The files whose rows have all been dealt with, and whether any of those were presses. */
  private final Map<State, Boolean> settled = new HashMap<>();

  private Instant passStart;
  private @Nullable Instant pausedAt;
  private long waitedMillis;

  /** Whatever is rotated after the start is followed, also if no bookmark knows it. */
  public Watch(List<Path> given, Charset encoding, InstantSource clock, Instant start) {
    this.given = given;
    this.encoding = encoding;
    this.clock = clock;
    this.start = start;
    this.passStart = start;
  }

  /** Starts a pass. A settled file is read only for the calls that go on into the next one. */
  List<LogFile> files() throws IOException {
    listing = list();
    settled.keySet().retainAll(Set.copyOf(listing.values()));
    passStart = clock.instant();
    pausedAt = null;
    waitedMillis = 0;
    List<Path> paths = List.copyOf(listing.keySet());
    List<LogFile> files = new ArrayList<>();
    for (int i = 0; i < paths.size(); i++) {
      Path path = paths.get(i);
      boolean nextIsRead = i + 1 == paths.size() || !isSettled(paths.get(i + 1));
      if (!isSettled(path) || (nextIsRead && settled.getOrDefault(listing.get(path), false))) {
        files.add(LogFile.of(path, encoding));
      }
    }
    return files;
  }

  /** Of a log that was named, the parts that were rotated away before any load knew it stay out. */
  List<Log> wanted(List<Log> all, OpenLogs opened) throws IOException {
    Set<String> begun = new HashSet<>();
    List<Log> wanted = new ArrayList<>();
    for (Log log : all) {
      Path path = log.name.path();
      if (begun.contains(log.name.log())
          || given.contains(path)
          || given.contains(requireNonNullElse(path.getParent(), Path.of("")))
          || log.snapshot.modified().isAfter(start)
          || opened.anyBookmarkOf(log).isPresent()) {
        begun.add(log.name.log());
        wanted.add(log);
      } else {
        settled.put(requireNonNull(listing.get(path)), false);
      }
    }
    return wanted;
  }

  /** Whether anything has happened but that the logs which are followed have grown. */
  boolean hasChanged(Map<Log, Extent> extents, Duration idle) throws IOException {
    Map<Path, State> present = list();
    boolean changed = !present.keySet().equals(listing.keySet());
    for (Map.Entry<Log, Extent> read : extents.entrySet()) {
      Log log = read.getKey();
      Instant quietAt = log.snapshot.modified().plus(idle);
      State now = present.get(log.name.path());
      State then = requireNonNull(listing.get(log.name.path()));
      if (read.getValue() == Extent.AS_IT_GROWS && now != null && now.key.equals(then.key)) {
        present.remove(log.name.path());
      }
      // A last line with no end is taken to be whole once its writer has left it for long enough.
      changed |=
          log.isUnfinished()
              && (read.getValue() == Extent.WHOLE_ROWS || log.name.isRotated())
              && quietAt.isAfter(passStart)
              && !quietAt.isAfter(clock.instant());
    }
    return changed || !listing.entrySet().containsAll(present.entrySet());
  }

  /** Whether a log was deleted or moved away, so that only this pass can still read its end. */
  boolean hasLostAny(List<Log> logs) throws IOException {
    Set<Object> keys = list().values().stream().map(State::key).collect(Collectors.toSet());
    return logs.stream()
        .anyMatch(log -> !keys.contains(requireNonNull(listing.get(log.name.path())).key));
  }

  /** The time since the last pause is silence, unless rows are known to be held up. */
  Row.Pause pause(boolean heldUp) {
    Instant now = clock.instant();
    waitedMillis +=
        pausedAt == null || heldUp
            ? 0
            : Math.min(MAX_PAUSE_MILLIS, Duration.between(pausedAt, now).toMillis());
    pausedAt = now;
    return new Row.Pause(waitedMillis);
  }

  /** Takes the logs of a pass whose rows have all been dealt with, as far as they were read. */
  void settle(List<Log> done) throws IOException {
    Map<Object, State> byKey = new HashMap<>();
    list().values().forEach(state -> byKey.put(state.key, state));
    for (Log log : done) {
      State now = byKey.get(requireNonNull(listing.get(log.name.path())).key);
      if (now != null && now.size == log.snapshot.position()) {
        settled.put(now, log.hasPresses());
      }
    }
  }

  boolean isSettled(Log log) {
    return isSettled(log.name.path());
  }

  /** Differs for as long as a rotation goes on. */
  String stateOfRotated() throws IOException {
    Map<Path, State> present = list();
    present.keySet().removeIf(path -> !Rotation.Name.of(path).isRotated());
    return present.toString();
  }

  /**
   * A short log is always read, since it may have to keep its bookmark from one that is like it.
   */
  private boolean isSettled(Path path) {
    State state = listing.get(path);
    return state != null
        && settled.containsKey(state)
        && state.size > OpenLogs.SHORT_LOG_BYTES
        && Rotation.Name.of(path).isRotated();
  }

  private Map<Path, State> list() throws IOException {
    Map<Path, State> present = new LinkedHashMap<>();
    for (Path named : given) {
      List<Path> paths = new ArrayList<>(Rotation.filesAt(named));
      paths.addAll(0, Files.isDirectory(named) ? List.of() : Rotation.rotatedFrom(named));
      for (Path path : paths) {
        stateOf(path).ifPresent(state -> present.put(path, state));
      }
    }
    // While a file is being packed, the plain one is still there.
    List.copyOf(present.keySet()).forEach(path -> present.remove(Path.of(path + ".gz")));
    return present;
  }

  private static Optional<State> stateOf(Path path) throws IOException {
    try {
      BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
      return Optional.of(
          new State(
              requireNonNullElse(file.fileKey(), path), file.size(), file.lastModifiedTime()));
    } catch (NoSuchFileException rotatedAway) {
      return Optional.empty();
    }
  }
}
