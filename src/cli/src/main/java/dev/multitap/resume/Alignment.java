package dev.multitap.resume;

import java.io.IOException;
import java.nio.LongBuffer;
import java.util.BitSet;
import java.util.Optional;

/**
 * Where the rows that a bookmark records as sent lie in a file now. They may have moved, because
 * the unsent rows between them, the <i>gaps</i>, may since have been mended, removed or split.
 *
 * @param grownRow the row that was sent with no line end and is now longer, or -1
 */
record Alignment(Bookmark bookmark, BitSet sent, int grownRow) {
  /** Empty unless every row that was sent is there, in its order, with others only in the gaps. */
  static Optional<Alignment> of(Bookmark bookmark, Log log) throws IOException {
    SentRows known = bookmark.sent();
    int alike = bookmark.likeness().firstRowsAlike(log);
    if (known.reached() == 0) {
      return Optional.of(new Alignment(bookmark, new BitSet(), -1))
          .filter(any -> alike == bookmark.likeness().head().length);
    }
    boolean mayStartOtherwise =
        known.firstGap() == 0 || (known.reached() == 1 && known.openLength() >= 0);
    if (alike == 0 && !mayStartOtherwise) {
      return Optional.empty();
    }
    BitSet before = known.toBitSet();
    Optional<Alignment> inPlace = verify(bookmark, before, before, log);
    return inPlace.isPresent() || known.anchors().length == 0
        ? inPlace
        : verify(bookmark, before, byAnchors(known, before, log.hashes()), log);
  }

  /**
   * Finds the sent rows after edits have changed the lengths of the gaps. Each gap now ends where
   * its anchor, the marks of the rows that followed it, is next found.
   */
  private static BitSet byAnchors(SentRows known, BitSet before, LongBuffer rows) {
    BitSet now = new BitSet();
    int row = 0;
    int gap = 0;
    for (int start = before.nextSetBit(0);
        start >= 0;
        start = before.nextSetBit(before.nextClearBit(start))) {
      if (start > 0) {
        int anchor = known.anchors()[gap++];
        while (row < rows.limit() && !SentRows.isAnchorAt(anchor, rows, row)) {
          row++;
        }
      }
      int length = before.nextClearBit(start) - start;
      now.set(row, row + length);
      row += length;
    }
    // A few rows could turn up anywhere in another file, so their gaps may shrink but not grow.
    return before.cardinality() < Likeness.SHORTEST && row > known.reached() ? new BitSet() : now;
  }

  /**
   * Checks that the rows at the positions {@code now} are those that were sent from the positions
   * {@code before}. Empty if they differ.
   */
  private static Optional<Alignment> verify(Bookmark bookmark, BitSet before, BitSet now, Log log)
      throws IOException {
    SentRows known = bookmark.sent();
    LongBuffer rows = log.hashes();
    if (now.isEmpty() || now.length() > rows.limit()) {
      return Optional.empty();
    }
    int lastRow = now.length() - 1;
    long digest = 0;
    // The last few rows are checked by their marks, and the earlier ones by the digest. So this
    // index into the marks starts below 0, and reaches 0 at the first row that has a mark.
    int mark = known.last().length - before.cardinality();
    for (int was = before.nextSetBit(0), is = now.nextSetBit(0);
        was >= 0;
        was = before.nextSetBit(was + 1), is = now.nextSetBit(is + 1), mark++) {
      if (mark < 0) {
        digest += SentRows.digestOf(was, rows.get(is));
      } else if (known.last()[mark] != (byte) rows.get(is)
          && !(is == lastRow && known.openLength() >= 0)) {
        return Optional.empty();
      }
    }
    if (digest != known.digest()) {
      return Optional.empty();
    }
    if (known.openLength() < 0) {
      return Optional.of(new Alignment(bookmark, now, -1));
    }
    byte[] row = log.plainRow(lastRow);
    boolean startsAsSent =
        row.length >= known.openLength()
            && (byte) RowHashes.of(row, known.openLength()) == known.last()[mark - 1];
    return Optional.of(new Alignment(bookmark, now, row.length > known.openLength() ? lastRow : -1))
        .filter(any -> startsAsSent);
  }
}
