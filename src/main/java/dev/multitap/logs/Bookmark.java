package dev.multitap.logs;

import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * How far one run has come in one file.
 *
 * @param id names the run, whose later bookmarks replace this one
 * @param first the digest of the file's first message, by which its bookmarks are found
 * @param reached the messages that have been dealt with
 * @param early those up to a few messages into the run, which tell an edited copy of the file from
 *     another file
 * @param place the file and line of the last message, for people to read
 */
public record Bookmark(
    String id, String first, Prefix reached, @Nullable Prefix early, String place) {
  /** The first so many messages of a file, and their digest. */
  public record Prefix(long messages, String digest) {
    static Prefix of(long messages, byte[] digest) {
      return new Prefix(messages, HexFormat.of().formatHex(digest));
    }
  }
}
