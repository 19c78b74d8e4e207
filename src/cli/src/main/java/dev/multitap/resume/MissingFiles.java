package dev.multitap.resume;

import dev.multitap.files.Rotation;
import dev.multitap.files.Row;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells of the logs that a follower has a bookmark for, and can no longer find. */
final class MissingFiles {
  private final Bookmarks bookmarks;

  /** The ids of the bookmarks that no file has claimed yet. */
  private final Set<String> expected = new LinkedHashSet<>();

  /** Expects a file for each bookmark under the names that are followed. */
  MissingFiles(Bookmarks bookmarks, List<Path> followed) {
    this.bookmarks = bookmarks;
    for (Path given : followed) {
      Path name = given.toAbsolutePath().normalize();
      bookmarks.all().stream()
          .filter(known -> !known.gone() && Rotation.comesUnder(known.file().toPath(), name))
          .forEach(known -> expected.add(known.id()));
    }
  }

  void expect(String bookmark) {
    expected.add(bookmark);
  }

  void found(@Nullable String bookmark) {
    expected.remove(bookmark);
  }

  /**
   * Marks the bookmarks whose files are gone, and returns remarks about them. Call it once all the
   * listed files have been read. Numbered or packed parts, such as {@code keys.log.3}, get no
   * remark, since rotation deletes them routinely.
   */
  List<Row> report(Listing listing) throws IOException {
    List<Row> remarks = new ArrayList<>();
    for (String id : List.copyOf(expected)) {
      Bookmark bookmark = bookmarks.get(id).orElse(null);
      if (bookmark != null && listing.lagsBehind(bookmark.file())) {
        continue;
      }
      expected.remove(id);
      if (bookmark != null && !isWhereItWas(bookmark)) {
        bookmarks.put(bookmark.missed());
        Rotation.Name name = bookmark.file().name();
        if (name.age() < 0 && !name.isPacked() && bookmark.sent().reached() > 0) {
          remarks.add(new Row.Remark(sentence(bookmark)));
        }
      }
    }
    return remarks;
  }

  /**
   * A file can be in place and yet not have claimed its bookmark: it may have been skipped, or the
   * bookmark may be for another {@code --key}.
   */
  private static boolean isWhereItWas(Bookmark bookmark) throws IOException {
    return FileFacts.of(bookmark.file().toPath()).equals(Optional.of(bookmark.file()));
  }

  private static String sentence(Bookmark bookmark) {
    SentRows sent = bookmark.sent();
    return "The file that was "
        + bookmark.file().path()
        + " can no longer be found. It was sent up to its "
        + (sent.line() > 0 ? "line " + sent.line() : "row " + sent.reached())
        + ". If it went on from there, "
        + (bookmark.likeness().varied() || bookmark.likeness().firstTime() != 0
            ? "give it to `send --once`, which sends only the rest."
            : "send only the rows after that, since its rows do not prove which file it is.");
  }
}
