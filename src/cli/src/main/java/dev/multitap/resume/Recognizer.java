package dev.multitap.resume;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.multitap.files.Rotation;
import dev.multitap.files.UnreadableFileException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Says which file is which, and so which bookmark a file goes on from.
 *
 * <p>A file goes on from a bookmark only if it holds the rows that were sent. If those rows have
 * times, or are at least 16 and varied, that is proof enough, wherever the file lies. Other rows,
 * such as one {@code 44 444}, could match by chance, so the file must also be linked to the
 * bookmark by a {@link Kinship}. A bookmark has only one file, and a file only one bookmark.
 */
final class Recognizer {
  /** Why a file may be the one that a bookmark was made for. The surest reason comes first. */
  private enum Kinship {
    /** The file system says so: it is untouched, or was renamed. */
    SAME_FILE,
    /** It has the same time of change, and was packed, or moved with its name. */
    SAME_TIME,
    /** It is the oldest part of the same log that has been written since. */
    NEXT_IN_ROTATION,
    SAME_PATH
  }

  /** The age is the file's place among the parts of its log, where 0 is the oldest. */
  private record Claim(Kinship kinship, int age, FileFacts file, Bookmark bookmark) {}

  private static final Comparator<Claim> SUREST_FIRST =
      Comparator.comparing(Claim::kinship)
          .thenComparingInt(Claim::age)
          .thenComparing(claim -> claim.bookmark.file().modified(), Comparator.reverseOrder())
          .thenComparing(claim -> claim.bookmark.sent().reached(), Comparator.reverseOrder());

  private final Bookmarks bookmarks;
  private final @Nullable String key;
  private final Consumer<String> remarks;

  /** A folder is listed once, however many of its files are asked about. */
  private final Map<Path, List<Rotation.Name>> folders = new HashMap<>();

  Recognizer(Bookmarks bookmarks, @Nullable String key, Consumer<String> remarks) {
    this.bookmarks = bookmarks;
    this.key = key;
    this.remarks = remarks;
  }

  Optional<Alignment> bookmarkOf(Log log) throws IOException {
    Optional<Alignment> found = lastSeenAs(log);
    if (found.isEmpty() && log.isKnownByItsRows()) {
      found = mostSent(log, bookmarks.all().stream().filter(bookmark -> wouldProve(bookmark, log)));
    }
    if (found.isEmpty() && !claimsOn(log.facts(), 0).isEmpty()) {
      assignBookmarks(log);
      found = lastSeenAs(log);
    }
    return found;
  }

  private Optional<Alignment> lastSeenAs(Log log) throws IOException {
    return mostSent(
        log,
        bookmarks.near(log.facts()).stream()
            .filter(bookmark -> hasKey(bookmark) && bookmark.file().equals(log.facts())));
  }

  /**
   * Whether finding a bookmark's sent rows in this log would alone prove that it is the same log.
   */
  private boolean wouldProve(Bookmark bookmark, Log log) {
    boolean byTimes =
        log.firstTime() != 0
            && (log.firstTime() == bookmark.likeness().firstTime()
                || bookmark.sent().isConclusive());
    // The first 16 rows identify the file even if a run was killed before it had sent them all.
    boolean byHead =
        bookmark.likeness().firstRowsAlike(log) == Likeness.SHORTEST
            && bookmark.likeness().startsMuchLike(log);
    return bookmark.likeness().varied() || ((byTimes || byHead) && hasKey(bookmark));
  }

  /**
   * Shares the bookmarks out among all the parts of a log, also those that this load was not given.
   * So a new log never takes the bookmark of the one that was rotated away.
   */
  private void assignBookmarks(Log log) throws IOException {
    List<Claim> claims = new ArrayList<>();
    List<FileFacts> parts = partsOf(log);
    for (int age = 0; age < parts.size(); age++) {
      claims.addAll(claimsOn(parts.get(age), age));
    }
    claims.sort(SUREST_FIRST);
    Set<String> placed = new HashSet<>();
    Set<FileFacts> taken = new HashSet<>();
    for (Claim claim : claims) {
      if (!placed.contains(claim.bookmark.id())
          && !taken.contains(claim.file)
          && grant(claim, log)) {
        placed.add(claim.bookmark.id());
        taken.add(claim.file);
      }
    }
    // An empty or damaged file may be one that is being written again, and shows nothing.
    if (log.rows() > 0 && log.failure() == null) {
      claims.stream()
          .map(Claim::bookmark)
          .filter(left -> !placed.contains(left.id()) && !left.gone())
          .filter(left -> !left.file().equals(log.facts()))
          .forEach(left -> bookmarks.put(left.missed()));
    }
  }

  /**
   * Tries a claim, and returns whether it settles the bookmark. If the file holds the sent rows,
   * the bookmark moves to it. If the file cannot be read, as with xz, the bookmark is marked as
   * gone, so that no other file takes it.
   */
  private boolean grant(Claim claim, Log log) throws IOException {
    boolean isOwn = claim.file.equals(log.facts());
    Bookmark bookmark = claim.bookmark;
    if (isOwn || !claim.file.isUnchangedSince(bookmark.file())) {
      try (Log other = isOwn ? null : log.sibling(claim.file.toPath())) {
        Log part = requireNonNullElse(other, log);
        if (part.failure() instanceof UnreadableFileException) {
          bookmarks.put(bookmark.missed());
          return true;
        } else if (Alignment.of(bookmark, part).isEmpty()) {
          return false;
        }
        remarkIfReplaced(bookmark, part);
      }
    }
    bookmarks.found(bookmark.id(), claim.file);
    return true;
  }

  private List<Claim> claimsOn(FileFacts file, int age) throws IOException {
    List<Claim> claims = new ArrayList<>();
    for (Bookmark bookmark : bookmarks.near(file)) {
      if (hasKey(bookmark) && !bookmark.likeness().varied()) {
        kinship(bookmark, file).ifPresent(why -> claims.add(new Claim(why, age, file, bookmark)));
      }
    }
    return claims;
  }

  private static Optional<Kinship> kinship(Bookmark bookmark, FileFacts now) throws IOException {
    FileFacts then = bookmark.file();
    boolean sameTime = then.hasTimeOf(now);
    boolean hasLeft = !Files.exists(then.toPath());
    Rotation.Name name = now.name();
    // A file that has left may have been moved with its name, or been named from another folder.
    Rotation.Name former =
        hasLeft && (sameTime || then.isUnknown()) ? then.name().beside(name) : then.name();
    boolean samePath = former.path().equals(name.path());
    boolean sameFile = then.isUnknown() ? samePath : now.isSameFileAs(then);
    if (sameFile && (sameTime || !(samePath || bookmark.gone()))) {
      return Optional.of(Kinship.SAME_FILE);
    } else if (sameTime && (former.mayBecome(name) || (hasLeft && then.isUnknown()))) {
      return Optional.of(Kinship.SAME_TIME);
    } else if (bookmark.gone()) {
      return Optional.empty();
    } else if (isNextInRotation(former, then, now)) {
      return Optional.of(Kinship.NEXT_IN_ROTATION);
    }
    return Optional.of(Kinship.SAME_PATH).filter(any -> samePath);
  }

  /** A part that was rotated already is written no more, but packing may give it a new time. */
  private static boolean isNextInRotation(Rotation.Name former, FileFacts then, FileFacts now)
      throws IOException {
    Rotation.Name name = now.name();
    return now.modified() > then.modified()
        && (former.isLiveFor(name)
            || (former.mayBecome(name) && name.isPacked() && !former.isPacked()))
        && !Copies.awaitsTruncation(now);
  }

  /** The oldest first. */
  private List<FileFacts> partsOf(Log log) throws IOException {
    Rotation.Name name = log.facts().name();
    Path folder = requireNonNull(name.path().getParent());
    if (!folders.containsKey(folder)) {
      List<Path> files = Files.isReadable(folder) ? Rotation.filesAt(folder) : List.of();
      folders.put(folder, files.stream().map(Rotation.Name::of).toList());
    }
    List<FileFacts> parts = new ArrayList<>();
    for (Rotation.Name part : requireNonNull(folders.get(folder))) {
      if (part.path().equals(name.path())) {
        parts.add(log.facts());
      } else if ((part.mayBecome(name) || name.mayBecome(part)) && Files.isReadable(part.path())) {
        FileFacts.of(part.path())
            .filter(other -> !other.isSameFileAs(log.facts()))
            .ifPresent(parts::add);
      }
    }
    if (!parts.contains(log.facts())) {
      parts.add(log.facts());
    }
    return parts;
  }

  /**
   * Warns if a new file at the same path takes over a bookmark. That is right after an editor or
   * rsync has rewritten the file, but wrong for a new log that happens to start alike.
   */
  private void remarkIfReplaced(Bookmark bookmark, Log log) {
    FileFacts then = bookmark.file();
    if (then.path().equals(log.facts().path())
        && !then.isUnknown()
        && !then.inode().equals(log.facts().inode())
        && bookmark.sent().reached() > 0) {
      remarks.accept(
          log.file.name()
              + " has replaced the file that was sent from that path, and starts with the same"
              + " rows, so those are not sent again. If they are new, send them without --once.");
    }
  }

  private boolean hasKey(Bookmark bookmark) {
    return Objects.equals(bookmark.key(), key);
  }

  private static Optional<Alignment> mostSent(Log log, Stream<Bookmark> candidates)
      throws IOException {
    List<Alignment> found = new ArrayList<>();
    for (Bookmark bookmark : candidates.toList()) {
      Alignment.of(bookmark, log).ifPresent(found::add);
    }
    return found.stream().max(Comparator.comparingInt(each -> each.sent().cardinality()));
  }
}
