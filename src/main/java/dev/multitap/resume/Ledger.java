package dev.multitap.resume;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.LongBuffer;
import java.time.Instant;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Which rows of one file are sent, as a run goes on. */
final class Ledger {
  /** A bookmark must fit a record. */
  private static final int MAX_GAP_BYTES = 600_000;

  final Log log;
  private final String id;
  private final @Nullable String key;
  private final LongBuffer rows;
  private final BitSet sent = new BitSet();
  private long digest;
  private Bookmark.@Nullable Seen seen;
  private boolean changed;

  Ledger(
      Log log, String id, @Nullable String key, BitSet sentBefore, Bookmark.@Nullable Seen seen) {
    this.log = log;
    this.id = id;
    this.key = key;
    this.rows = log.hashes();
    this.seen = seen;
    sentBefore.stream().forEach(row -> markSent(log.first + row));
    changed = false;
  }

  /** Rows are given by their numbers in the run. */
  boolean isSent(int number) {
    return sent.get(number - log.first);
  }

  void markSent(int number) {
    if (!isSent(number)) {
      int row = number - log.first;
      sent.set(row);
      digest += Bookmark.digestOf(row, rows.get(row));
      changed = true;
    }
  }

  /** Has the bookmark stored again, though no row was sent. */
  void touch() {
    changed = true;
  }

  boolean hasChanged() {
    return changed;
  }

  /**
   * Notes how long the file is now, so that a later run can tell which senders have been silent
   * since.
   */
  void noteLength(Instant now, Instant quietSince) {
    if (seen == null || seen.millis() <= quietSince.toEpochMilli()) {
      seen = new Bookmark.Seen(log.rows(), now.toEpochMilli());
      changed = true;
    }
  }

  /** The bookmark, which the caller will store. */
  Bookmark takeBookmark() {
    changed = false;
    return bookmark();
  }

  Bookmark bookmark() {
    byte[] gaps = Bookmark.packGaps(sent);
    if (gaps.length > MAX_GAP_BYTES) {
      throw new UncheckedIOException(
          new IOException(
              log.file.name()
                  + " has too many refused or waiting rows to keep track of; mend them, or leave"
                  + " them out with --where"));
    }
    long[] head = new long[Math.min(Stretches.SHORTEST, rows.limit())];
    rows.get(0, head);
    int last = rows.limit() - 1;
    Bookmark.Tail tail =
        log.growableLength() >= 0 && sent.get(last)
            ? new Bookmark.Tail(log.growableLength(), rows.get(last))
            : null;
    return new Bookmark(
        Bookmark.VERSION,
        id,
        log.file.name(),
        key,
        sent.length(),
        digest,
        sent.nextClearBit(0),
        gaps,
        Alignment.anchors(sent, rows),
        head,
        Stretches.sample(rows, sent),
        tail,
        seen);
  }
}
