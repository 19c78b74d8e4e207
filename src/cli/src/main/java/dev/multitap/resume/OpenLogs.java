package dev.multitap.resume;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.multitap.files.LogFile;
import dev.multitap.files.ReadSettings;
import dev.multitap.files.Rotation;
import java.io.Closeable;
import java.io.IOException;
import java.nio.LongBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** The files of one pass, opened and indexed, and the bookmarks that they go on from. */
final class OpenLogs implements Closeable {
  /** A rotated log that is longer than this is known by its rows, and not by chance. */
  static final long SHORT_LOG_BYTES = 1 << 16;

  /** So many first rows of a new log may well be those of the one before it. */
  private static final int ALIKE_BY_CHANCE = 3;

  private static final int ROWS_COMPARED = 1024;

  private final ReadSettings settings;
  private final Bookmarks bookmarks;
  private final @Nullable String key;
  private final List<Snapshot> snapshots = new ArrayList<>();
  private final List<Log> indexed = new ArrayList<>();

  /** The log that goes on from each bookmark, by the bookmark's id. */
  private final Map<String, Log> owners = new HashMap<>();

  OpenLogs(ReadSettings settings, Bookmarks bookmarks, @Nullable String key) {
    this.settings = settings;
    this.bookmarks = bookmarks;
    this.key = key;
  }

  /** All are opened first, so that a rotation meanwhile cannot shift their names. */
  List<Log> index(List<LogFile> files) throws IOException {
    int first = snapshots.size();
    for (LogFile file : files) {
      snapshots.add(new Snapshot(requireNonNull(file.regularFile())));
    }
    for (int i = 0; i < files.size(); i++) {
      indexed.add(new Log(settings, files.get(i), snapshots.get(first + i)));
    }
    return List.copyOf(indexed.subList(first, indexed.size()));
  }

  /** Leaves out each log that is only an earlier copy of another. */
  static List<Log> withoutCopies(List<Log> all) throws IOException {
    List<Log> kept = new ArrayList<>();
    for (Log log : all) {
      boolean isCopy = false;
      for (Log other : all) {
        isCopy |=
            log.rows() > 0
                && log.failure() == null
                && other.startsWith(log)
                && (other.rows() > log.rows() || all.indexOf(other) < all.indexOf(log))
                && !startAlikeByChance(log, other, log.rows());
      }
      if (!isCopy) {
        kept.add(log);
      }
    }
    return kept;
  }

  Optional<Alignment> anyBookmarkOf(Log log) throws IOException {
    return bookmarks.continuedBy(log, key, bookmark -> true);
  }

  /** Finds where a log goes on. Throws if it holds rows that were sent, in some other way. */
  Ledger begin(Log log) throws IOException {
    Optional<Alignment> best = anyBookmarkOf(log);
    if (best.isEmpty() || !isTelling(log, best.get().sent().cardinality())) {
      claimForRotatedFrom(log);
    }
    Predicate<Bookmark> mayBeIts = bookmark -> !isOfRotated(bookmark, log);
    Optional<Alignment> own = bookmarks.continuedBy(log, key, mayBeIts);
    Log owner = best.map(found -> owners.get(found.bookmark().id())).orElse(null);
    int shared = best.map(found -> found.sent().cardinality()).orElse(0);
    if (owner != null && shared > own.map(found -> found.sent().cardinality()).orElse(0)) {
      startAlikeByChance(owner, log, shared);
    }
    Bookmark bookmark = own.map(Alignment::bookmark).orElse(null);
    BitSet sent;
    try {
      sent = own.isPresent() ? own.get().sent() : bookmarks.firstVersion.sentOf(log, settings);
      bookmarks.requireUnrelated(log, key, sent, bookmark, mayBeIts);
    } catch (IOException e) {
      throw requireNonNullElse(log.failure(), e);
    }
    Ledger ledger = new Ledger(log, bookmark, key, sent, own.map(Alignment::grownRow).orElse(-1));
    owners.put(ledger.id(), log);
    return ledger;
  }

  /** The rotated parts of a log keep their bookmarks, also where this load was not given them. */
  private void claimForRotatedFrom(Log log) throws IOException {
    for (Path path : Rotation.rotatedFrom(log.name.path())) {
      if (indexed.stream().noneMatch(known -> known.name.path().equals(path))
          && Files.isReadable(path)
          && Files.size(path) <= SHORT_LOG_BYTES) {
        Log rotated = index(List.of(log.file.sibling(path))).get(0);
        bookmarks
            .continuedBy(rotated, key, bookmark -> !owners.containsKey(bookmark.id()))
            .map(Alignment::bookmark)
            .ifPresent(bookmark -> owners.put(bookmark.id(), rotated));
      }
    }
  }

  /** Whether a bookmark of a few rows belongs to another part of this log. */
  private boolean isOfRotated(Bookmark bookmark, Log log) {
    Log owner = owners.get(bookmark.id());
    Rotation.Name name = owner == null ? bookmark.name() : owner.name;
    return name.isSiblingOf(log.name)
        && (owner != null || !log.name.isRotated())
        && !isTelling(log, bookmark.reached());
  }

  /**
   * Whether two parts of one log are different files, though they share their first rows. Throws if
   * that cannot be told.
   */
  private static boolean startAlikeByChance(Log one, Log other, int shared) throws IOException {
    if (!one.name.isSiblingOf(other.name) || isTelling(one, shared)) {
      return false;
    }
    Log newer = one.name.isRotated() ? other : one;
    Log older = one.name.isRotated() ? one : other;
    int order = newer.snapshot.modified().compareTo(older.snapshot.modified());
    boolean writtenSince =
        order > 0 || (order < 0 ? newer.name.isRotated() : one.rows() != other.rows());
    if (shared <= ALIKE_BY_CHANCE && writtenSince) {
      return true;
    }
    throw new IOException(
        newer.file.name()
            + " starts as "
            + older.file.name()
            + " does, with too few different rows to tell a copy from a new log, so nothing of it"
            + " is sent. If one is a copy, remove it; if not, send the new one without --once.");
  }

  /** Whether so many first rows can be those of another file only if it is a copy. */
  private static boolean isTelling(Log log, int rows) {
    LongBuffer hashes = log.hashes();
    int count = Math.min(Math.min(rows, hashes.limit()), ROWS_COMPARED);
    return log.hasTimes()
        || (rows >= Overlaps.SHORTEST
            && IntStream.range(0, count).mapToLong(hashes::get).distinct().count()
                >= Overlaps.SHORTEST / 2);
  }

  /** Notes the new names of the rotated logs that were not given, for when they are gone. */
  void saveNames() {
    owners.forEach(
        (id, log) -> {
          if (log.name.isRotated()) {
            bookmarks.rename(id, log.file.name());
          }
        });
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(snapshots.toArray(Closeable[]::new));
  }
}
