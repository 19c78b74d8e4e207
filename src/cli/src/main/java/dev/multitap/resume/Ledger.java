package dev.multitap.resume;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.BitSet;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Which rows of one file are sent, as a run goes on. */
final class Ledger {
  /** Keeps a bookmark small enough to be stored as one Kafka record. */
  private static final int MAX_GAP_BYTES = 600_000;

  final Plan plan;
  final Log log;
  final String id;
  private final @Nullable String key;
  private final BitSet sent = new BitSet();

  /** The rows that were sent, or refused in this run. The others have to wait. */
  private final BitSet dealtWith = new BitSet();

  private long digest;
  private Bookmark.@Nullable Seen seen;
  private boolean changed;

  Ledger(Plan plan, @Nullable Alignment own, @Nullable String key, BitSet sentBefore) {
    this.plan = plan;
    this.log = plan.log();
    this.id = own == null ? UUID.randomUUID().toString() : own.bookmark().id();
    this.key = key;
    this.seen = own == null ? null : own.bookmark().seen();
    sentBefore.stream().forEach(this::markSent);
    // A bookmark of an earlier version is replaced at once, since its hashes could reveal a PIN.
    changed = own == null ? !sent.isEmpty() : own.grownRow() >= 0 || !isAsStored(own.bookmark());
  }

  private boolean isAsStored(Bookmark own) {
    return own.file().equals(log.facts())
        && own.sent().reached() == sent.length()
        && (sent.isEmpty() || own.sent().line() > 0);
  }

  boolean isSent(int row) {
    return sent.get(row);
  }

  void markSent(int row) {
    if (!sent.get(row)) {
      sent.set(row);
      digest += SentRows.digestOf(row, log.hashOf(row));
      changed = true;
    }
  }

  void markDealtWith(int row) {
    dealtWith.set(row);
  }

  /** Whether all that the file holds is dealt with, bar a last line that waits for its writer. */
  boolean isDone() {
    int due = plan.extent() == Log.Extent.ALL ? log.rows() : log.wholeRows();
    return dealtWith.nextClearBit(0) >= due && !plan.awaitsQuiet();
  }

  /**
   * Notes how long the file is now, so that a later run can tell which senders have been silent
   * since.
   */
  void noteLength(Duration idle, Instant now) {
    if (seen == null || seen.millis() <= plan.openedAt().minus(idle).toEpochMilli()) {
      seen = new Bookmark.Seen(log.rows(), now.toEpochMilli());
      changed = true;
    }
  }

  void saveTo(Bookmarks bookmarks) {
    if (!changed) {
      return;
    }
    SentRows rows = SentRows.of(sent, digest, log);
    if (rows.gaps().length > MAX_GAP_BYTES) {
      throw new UncheckedIOException(
          new IOException(
              log.file.name()
                  + " has too many refused or waiting rows to keep track of; mend them, or leave"
                  + " them out with --where"));
    }
    bookmarks.put(
        new Bookmark(
            Bookmark.VERSION, id, key, log.facts(), false, rows, Likeness.of(log, sent), seen));
    changed = false;
  }
}
