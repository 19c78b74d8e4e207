package dev.multitap.resume;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.LongBuffer;
import java.time.Instant;
import java.util.BitSet;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Which rows of one file are sent, as a run goes on. */
final class Ledger {
  /** A bookmark must fit a record. */
  private static final int MAX_GAP_BYTES = 600_000;

  final Log log;
  final BitSet sent = new BitSet();

  /** The row that was sent with no line end and is now longer, or -1. */
  final int grownRow;

  private final String id;
  private final @Nullable String key;
  private long digest;
  private Bookmark.@Nullable Seen seen;
  private boolean changed;

  Ledger(Log log, @Nullable Bookmark own, @Nullable String key, BitSet sentBefore, int grownRow) {
    this.log = log;
    this.id = own == null ? UUID.randomUUID().toString() : own.id();
    this.key = key;
    this.seen = own == null ? null : own.seen();
    this.grownRow = grownRow;
    sentBefore.stream().forEach(this::markSent);
    changed = grownRow >= 0;
  }

  String id() {
    return id;
  }

  boolean isSent(int row) {
    return sent.get(row);
  }

  void markSent(int row) {
    if (!sent.get(row)) {
      sent.set(row);
      digest += Bookmark.digestOf(row, log.hashes().get(row));
      changed = true;
    }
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

  void saveTo(Bookmarks bookmarks) {
    if (changed) {
      bookmarks.put(bookmark());
      changed = false;
    }
  }

  private Bookmark bookmark() {
    LongBuffer rows = log.hashes();
    byte[] gaps = Bookmark.packGaps(sent);
    if (gaps.length > MAX_GAP_BYTES) {
      throw new UncheckedIOException(
          new IOException(
              log.file.name()
                  + " has too many refused or waiting rows to keep track of; mend them, or leave"
                  + " them out with --where"));
    }
    long[] head = new long[Math.min(Overlaps.SHORTEST, rows.limit())];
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
        Overlaps.sample(rows, sent),
        tail,
        seen);
  }
}
