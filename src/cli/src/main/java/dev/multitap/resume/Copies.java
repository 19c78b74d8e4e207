package dev.multitap.resume;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Knows the files that repeat another: whole copies are skipped, and edited ones are refused. */
record Copies(Bookmarks bookmarks, @Nullable String key) {
  /** Up to this many first rows of a new log may match the previous log's by chance. */
  private static final int ALIKE_BY_CHANCE = 3;

  /** Whether a log holds nothing but the first rows of another, and not by chance. */
  static boolean isCopy(Log log, Log original) {
    return log.rows() > 0
        && log.failure() == null
        && original.startsWith(log)
        && (log.isKnownByItsRows()
            || log.facts().isSameFileAs(original.facts())
            || log.name.unpacked().equals(original.name.unpacked()));
  }

  /**
   * If this log is a copy of a file that was sent and still exists, the path of that file. The
   * files in {@code open} are not considered.
   */
  Optional<String> sentOriginalOf(Log log, List<Log> open) throws IOException {
    for (Bookmark bookmark : log.isKnownByItsRows() ? bookmarks.all() : List.<Bookmark>of()) {
      if (log.rows() <= bookmark.sent().reached()
          && bookmark.likeness().firstRowsAlike(log) == Math.min(log.rows(), Likeness.SHORTEST)
          && (bookmark.likeness().varied() || Objects.equals(bookmark.key(), key))
          && (bookmark.likeness().firstTime() == 0
              || bookmark.likeness().firstTime() == log.firstTime())
          && FileFacts.of(bookmark.file().toPath())
              .filter(there -> open.stream().map(Log::facts).noneMatch(there::isSameFileAs))
              .filter(there -> Files.isReadable(there.toPath()))
              .isPresent()) {
        try (Log original = log.sibling(bookmark.file().toPath())) {
          if (original.startsWith(log)) {
            return Optional.of(bookmark.file().path());
          }
        }
      }
    }
    return Optional.empty();
  }

  /**
   * Whether a rotated file is identical to the live log, and the live log is no newer. That is how
   * they look when logrotate's copytruncate has copied the log and not yet emptied it.
   */
  static boolean awaitsTruncation(FileFacts part) throws IOException {
    Path log = Path.of(part.name().log());
    return part.name().isRotated()
        && FileFacts.of(log)
            .filter(live -> live.size() == part.size() && live.modified() <= part.modified())
            .isPresent()
        && Files.mismatch(log, part.toPath()) < 0;
  }

  /**
   * Throws if the rows that are about to be sent seem to include some that were sent before, as in
   * an edited copy of a sent file.
   */
  void requireUnrelated(Log log, BitSet sent, @Nullable Bookmark own) throws IOException {
    if (sent.cardinality() == log.rows()) {
      return;
    }
    if (own == null && !log.isKnownByItsRows() && awaitsTruncation(log.facts())) {
      throw new IOException(
          log.file.name()
              + " is the same as "
              + log.name.log()
              + ", with too few different rows to tell a copy from an earlier log, so nothing of it"
              + " is sent. If it is a copy, remove it; if not, send it without --once.");
    }
    Stream<Bookmark> edited =
        own != null
            ? Stream.empty()
            : bookmarks.near(log.facts()).stream().filter(other -> wasAtItsPath(other, log));
    List<Bookmark> others =
        log.rows() < Likeness.SHORTEST / 2
            ? List.of()
            : bookmarks.all().stream()
                .filter(other -> other.likeness().varied())
                .filter(other -> own == null || !other.id().equals(own.id()))
                .toList();
    Optional<Bookmark> related =
        Stream.concat(
                edited,
                others.stream()
                    .filter(other -> own == null && other.likeness().startsMuchLike(log)))
            .findAny()
            .or(() -> Likeness.findShared(log.hashes(), sent, others));
    if (related.isPresent()) {
      throw overlap(log, related.get().file().path());
    }
  }

  /** Whether a bookmark's file lay where this one does, and started too much like it for chance. */
  private boolean wasAtItsPath(Bookmark other, Log log) {
    Likeness then = other.likeness();
    int alike = then.firstRowsAlike(log);
    boolean isCutDown = then.varied() && alike == log.rows() && alike > ALIKE_BY_CHANCE;
    boolean hasSameTime = alike > 0 && then.firstTime() != 0 && then.firstTime() == log.firstTime();
    return other.file().path().equals(log.facts().path())
        && Objects.equals(other.key(), key)
        && other.sent().reached() > 0
        && (isCutDown || hasSameTime || alike == Likeness.SHORTEST);
  }

  static IOException overlap(Log log, String sentAs) {
    return new IOException(
        log.file.name()
            + " holds rows that were sent from "
            + sentAs
            + ", but it is shorter or has been edited, so nothing of it is sent. Put only the rows"
            + " that are new in a file of their own, and send that in its place.");
  }
}
