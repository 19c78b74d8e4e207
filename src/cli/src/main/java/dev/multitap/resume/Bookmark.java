package dev.multitap.resume;

import org.jspecify.annotations.Nullable;

/**
 * Which rows of one file have been sent. It stays small however long the file is, and each run
 * replaces it.
 *
 * @param key the {@code --key} that its rows were sent with
 * @param file the file as it was last seen
 * @param gone whether the file was looked for and not found. A new file at its path is then not
 *     taken for it
 * @param seen how many rows the file had, and when, as a run left a message of presses unfinished.
 *     Once the idle time has passed, a later run knows that those rows are old
 */
public record Bookmark(
    int version,
    String id,
    @Nullable String key,
    FileFacts file,
    boolean gone,
    SentRows sent,
    Likeness likeness,
    @Nullable Seen seen) {
  static final int VERSION = 3;

  record Seen(int rows, long millis) {}

  Bookmark foundAt(FileFacts found) {
    return new Bookmark(version, id, key, found, false, sent, likeness, seen);
  }

  Bookmark missed() {
    return new Bookmark(version, id, key, file, true, sent, likeness, seen);
  }
}
