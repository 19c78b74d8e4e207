package dev.multitap.resume;

import static java.nio.file.StandardWatchEventKinds.ENTRY_CREATE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_DELETE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_MODIFY;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.multitap.files.Rotation;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The files under the names that {@code send --follow} was given, kept up to date at a cost that
 * does not grow with their number. The operating system says which ones to look at. A network's
 * file system says nothing, so each refresh also looks at a few others, in turn.
 */
final class Listing implements Closeable {
  private static final int IN_TURN = 50;

  /**
   * A file that has come, changed or gone. {@code before} is null if it is new, and {@code now} is
   * null if it is gone.
   */
  record Change(Path path, @Nullable FileFacts before, @Nullable FileFacts now) {}

  private final List<Path> given;
  private final Map<Path, FileFacts> files = new HashMap<>();
  private final Map<String, Path> byInode = new HashMap<>();
  private final Deque<Path> inTurn = new ArrayDeque<>();
  private final WatchService events = FileSystems.getDefault().newWatchService();
  private final Map<WatchKey, Path> folders = new HashMap<>();

  Listing(List<Path> given) throws IOException {
    this.given = given;
    for (Path named : given) {
      Path folder = Files.isDirectory(named) ? named : folderOf(named);
      if (Files.isReadable(folder)) {
        folders.put(
            folder.toAbsolutePath().register(events, ENTRY_CREATE, ENTRY_MODIFY, ENTRY_DELETE),
            folder);
      }
    }
  }

  /** What has changed since the last call, in the order in which the files are to be read. */
  List<Change> refresh() throws IOException {
    Set<Path> suspects = new HashSet<>();
    for (WatchKey key; (key = events.poll()) != null; key.reset()) {
      for (WatchEvent<?> event : key.pollEvents()) {
        if (event.context() instanceof Path name) {
          suspects.add(requireNonNull(folders.get(key)).resolve(name));
        }
      }
    }
    suspects.removeIf(path -> placeOf(path) < 0);
    if (inTurn.isEmpty()) {
      inTurn.addAll(files.keySet());
      for (Path named : given) {
        Stream.concat(Rotation.filesAt(named).stream(), Rotation.rotatedFrom(named).stream())
            .filter(path -> !files.containsKey(path))
            .forEach(suspects::add);
      }
    }
    for (int i = 0; i < IN_TURN && !inTurn.isEmpty(); i++) {
      suspects.add(inTurn.remove());
    }
    Map<Path, Change> changes = new HashMap<>();
    for (Path path : suspects) {
      FileFacts now = FileFacts.of(path).orElse(null);
      FileFacts before = now == null ? files.remove(path) : files.put(path, now);
      if (!Objects.equals(before, now)) {
        Optional.ofNullable(before).ifPresent(old -> byInode.remove(old.inode(), path));
        Optional.ofNullable(now).ifPresent(fresh -> byInode.put(fresh.inode(), path));
        changes.put(path, new Change(path, before, now));
      }
    }
    return inOrder(changes.keySet()).stream().map(changes::get).toList();
  }

  Map<Path, FileFacts> files() {
    return files;
  }

  /** Where a file is now, unless it has left. */
  Optional<Path> pathOf(FileFacts file) {
    return Optional.ofNullable(byInode.get(file.inode()));
  }

  /** Whether a file has changed since the last refresh that looked at it. */
  boolean lagsBehind(FileFacts file) throws IOException {
    Path path = byInode.get(file.inode());
    return path != null && !FileFacts.of(path).equals(Optional.ofNullable(files.get(path)));
  }

  /** The order of the names that were given, and within each, the oldest part of a log first. */
  List<Path> inOrder(Collection<Path> paths) {
    return paths.stream()
        .map(Rotation.Name::of)
        .sorted(Rotation.OLDEST_FIRST)
        .map(Rotation.Name::path)
        .collect(Collectors.groupingBy(this::placeOf, TreeMap::new, Collectors.toList()))
        .values()
        .stream()
        .flatMap(List::stream)
        .toList();
  }

  /** Whether a file was given by its own name, or by that of its folder. */
  boolean isGiven(Path path) {
    return given.contains(path) || given.contains(folderOf(path));
  }

  /** Which of the given names a file comes under, or -1. */
  private int placeOf(Path path) {
    for (int i = 0; i < given.size(); i++) {
      if (Rotation.comesUnder(path, given.get(i))) {
        return i;
      }
    }
    return -1;
  }

  private static Path folderOf(Path file) {
    return requireNonNullElse(file.getParent(), Path.of(""));
  }

  @Override
  public void close() throws IOException {
    events.close();
  }
}
