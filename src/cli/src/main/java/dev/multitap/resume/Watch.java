package dev.multitap.resume;

import dev.multitap.files.Batch;
import dev.multitap.files.LogFile;
import dev.multitap.files.Rotation;
import dev.multitap.files.Row;
import java.io.Closeable;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides what {@code send --follow} has to read. A file whose rows are all dealt with is
 * <i>settled</i>, and is not read again unless it changes. A new file joins the pass that is
 * running. A log that is rotated or replaced while a pass has it needs a new pass.
 */
public final class Watch implements Closeable {
  /**
   * The most silence that one pause can count for. A longer gap was spent on a backlog or on the
   * broker, and not on waiting for input.
   */
  private static final long MAX_PAUSE_MILLIS = 1000;

  /**
   * A settled file. If its last line has no end, a rename unsettles it: after a rotation that line
   * may be final, and must be read again.
   */
  private record Settled(
      FileFacts file, @Nullable String bookmark, boolean hasPresses, boolean isUnfinished) {}

  final InstantSource clock;
  final MissingFiles missing;
  private final List<Path> given;
  private final Listing listing;
  private final Charset encoding;
  private final Instant start;
  private final Bookmarks bookmarks;
  private final Map<String, Settled> settledByInode = new HashMap<>();

  /** The logs of which a part has been read, so that all their later parts are. */
  private final Set<String> begun = new HashSet<>();

  private boolean needsNewPass;
  private @Nullable Instant pausedAt;
  private long waitedMillis;

  /** A rotated part that was written after {@code start} is read even if it has no bookmark. */
  public Watch(
      List<Path> given, Charset encoding, Bookmarks bookmarks, InstantSource clock, Instant start)
      throws IOException {
    this.given = given;
    this.listing = new Listing(given);
    this.encoding = encoding;
    this.bookmarks = bookmarks;
    this.clock = clock;
    this.start = start;
    this.missing = new MissingFiles(bookmarks, given);
  }

  /** The files for a new pass. A settled one is among them if its calls may go on in the next. */
  List<LogFile> startPass() throws IOException {
    refresh();
    needsNewPass = false;
    pausedAt = null;
    waitedMillis = 0;
    List<Path> paths = listing.inOrder(listing.files().keySet());
    List<Path> unread = new ArrayList<>();
    for (int i = 0; i < paths.size(); i++) {
      Settled settled = settled(listing.files().get(paths.get(i)));
      boolean nextIsRead =
          i + 1 == paths.size() || settled(listing.files().get(paths.get(i + 1))) == null;
      if (settled == null || (settled.hasPresses && nextIsRead)) {
        unread.add(paths.get(i));
      }
    }
    return toRead(unread);
  }

  /** The files that have come or changed, for the running pass, unless it needs a new one. */
  List<LogFile> look(OpenLogs logs, Duration idle) throws IOException {
    List<Listing.Change> changes = refresh();
    Map<Log, FileFacts> grown = new HashMap<>();
    Set<Path> unread = new LinkedHashSet<>();
    for (Listing.Change change : changes) {
      unread.add(change.path());
      // A packed file is whole once the plain one has gone.
      unread.addAll(change.now() == null ? Rotation.packedNamesOf(change.path()) : List.of());
    }
    for (Ledger ledger : logs.ledgers()) {
      Log log = ledger.log;
      FileFacts now = listing.files().get(log.name.path());
      if (now != null && logs.isFollowing(ledger) && now.inode().equals(log.facts().inode())) {
        grown.put(log, now);
      } else {
        needsNewPass |= unread.contains(log.name.path()) && !log.facts().equals(now);
      }
      needsNewPass |=
          ledger.plan.awaitsQuiet()
              && !log.facts().modifiedAt().plus(idle).isAfter(clock.instant())
              && log.facts().modifiedAt().plus(idle).isAfter(ledger.plan.openedAt());
      unread.remove(log.name.path());
    }
    unread.removeIf(
        path -> !listing.files().containsKey(path) || isSettled(listing.files().get(path)));
    for (Rotation.Name name : unread.stream().map(Rotation.Name::of).toList()) {
      needsNewPass |= grown.keySet().stream().anyMatch(log -> log.name.isLiveFor(name));
    }
    if (needsNewPass) {
      return List.of();
    }
    grown.forEach(Log::hasGrownTo);
    return toRead(unread);
  }

  boolean needsNewPass() {
    return needsNewPass;
  }

  void askForNewPass() {
    needsNewPass = true;
  }

  /** Whether a log was deleted or moved away, so that only this pass can still read its end. */
  boolean hasLost(Log log) {
    return listing.pathOf(log.facts()).isEmpty();
  }

  /**
   * Whether to read a file. Following {@code keys.log} does not send an old {@code keys.log.1},
   * unless that has a bookmark, was written after the start, or comes after a part that was read.
   */
  boolean wants(Log log, boolean hasBookmark) {
    boolean isWanted =
        hasBookmark
            || begun.contains(log.name.log())
            || listing.isGiven(log.name.path())
            || log.facts().modifiedAt().isAfter(start);
    if (isWanted && !listing.isGiven(log.name.path())) {
      begun.add(log.name.log());
    }
    return isWanted;
  }

  boolean wasNamed(Log log) {
    return given.contains(log.name.path());
  }

  /** Settles a log whose rows are all dealt with, unless its file has changed since it was read. */
  void settle(Log log, @Nullable String bookmark) throws IOException {
    FileFacts now = FileFacts.of(listing.pathOf(log.facts()).orElse(log.name.path())).orElse(null);
    if (now != null
        && (log.isUnfinished() ? now.equals(log.facts()) : now.isUnchangedSince(log.facts()))) {
      boolean hasPresses = bookmark != null && log.hasPresses();
      settledByInode.put(now.inode(), new Settled(now, bookmark, hasPresses, log.isUnfinished()));
      bookmarks.found(bookmark, now);
    } else if (bookmark != null) {
      missing.expect(bookmark);
    }
  }

  boolean isSettled(@Nullable FileFacts file) {
    return settled(file) != null;
  }

  boolean hasPaused() {
    return pausedAt != null;
  }

  /**
   * Gives a pause, and counts the time since the last one as silence. If rows are {@code heldUp},
   * as by a half-written line, that time does not count. Otherwise all files have been read, so the
   * missing ones are reported too.
   */
  Batch pause(boolean heldUp) throws IOException {
    List<Row> rows = new ArrayList<>(heldUp ? List.of() : missing.report(listing));
    Instant now = clock.instant();
    waitedMillis +=
        pausedAt == null || heldUp
            ? 0
            : Math.min(MAX_PAUSE_MILLIS, Duration.between(pausedAt, now).toMillis());
    pausedAt = now;
    rows.add(new Row.Pause(waitedMillis));
    return new Batch.Parsed(rows);
  }

  /** A description of the rotated files, which keeps changing while a rotation is under way. */
  String stateOfRotated() {
    return listing.inOrder(listing.files().keySet()).stream()
        .filter(path -> Rotation.Name.of(path).isRotated())
        .map(listing.files()::get)
        .toList()
        .toString();
  }

  /** A settled file stays so when it is renamed, and its bookmark follows it. */
  private List<Listing.Change> refresh() throws IOException {
    List<Listing.Change> changes = listing.refresh();
    for (Listing.Change change : changes) {
      FileFacts now = change.now();
      Settled moved = settled(now);
      if (now != null && moved != null) {
        settledByInode.put(
            now.inode(), new Settled(now, moved.bookmark, moved.hasPresses, moved.isUnfinished));
        bookmarks.found(moved.bookmark, now);
        missing.found(moved.bookmark);
      }
    }
    for (Listing.Change change : changes) {
      FileFacts before = change.before();
      Settled left = before == null ? null : settledByInode.get(before.inode());
      if (left != null && left.file.equals(before)) {
        settledByInode.remove(left.file.inode());
        Optional.ofNullable(left.bookmark).ifPresent(missing::expect);
      }
    }
    return changes;
  }

  private @Nullable Settled settled(@Nullable FileFacts file) {
    Settled known = file == null ? null : settledByInode.get(file.inode());
    return file != null
            && known != null
            && (known.isUnfinished ? file.equals(known.file) : file.isUnchangedSince(known.file))
        ? known
        : null;
  }

  /** Skips a packed file while its plain original exists, since it is still being written. */
  private List<LogFile> toRead(Collection<Path> paths) throws IOException {
    List<LogFile> files = new ArrayList<>();
    for (Path path : paths) {
      Rotation.Name name = Rotation.Name.of(path);
      if (!name.isPacked() || !listing.files().containsKey(name.unpacked())) {
        files.add(LogFile.of(path, encoding));
      }
    }
    return files;
  }

  @Override
  public void close() throws IOException {
    listing.close();
  }
}
