package dev.multitap.resume;

import java.io.IOException;
import java.nio.LongBuffer;
import java.util.BitSet;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Where the rows that a bookmark has sent lie in a file. Those that it has not sent may since have
 * been mended, removed or split.
 *
 * @param grownRow the row that was sent with no line end and is now longer, or -1
 */
record Alignment(Bookmark bookmark, BitSet sent, int grownRow) {
  static final int MAX_ANCHORS = 4096;

  /** Empty unless every row that was sent is there, in its order, with others only in the gaps. */
  static Optional<Alignment> of(Bookmark bookmark, Log log) throws IOException {
    LongBuffer rows = log.hashes();
    long[] head = bookmark.head();
    if (bookmark.reached() == 0) {
      boolean same =
          rows.limit() >= head.length && rows.slice(0, head.length).equals(LongBuffer.wrap(head));
      return same ? Optional.of(new Alignment(bookmark, new BitSet(), -1)) : Optional.empty();
    }
    boolean mayStartOtherwise =
        bookmark.firstGap() == 0 || (bookmark.reached() == 1 && bookmark.tail() != null);
    if (rows.limit() == 0 || (rows.get(0) != head[0] && !mayStartOtherwise)) {
      return Optional.empty();
    }
    BitSet before = bookmark.sent();
    Optional<Alignment> inPlace = verify(bookmark, before, before, log);
    return inPlace.isPresent() || bookmark.anchors().length == 0
        ? inPlace
        : verify(bookmark, before, byAnchors(bookmark, before, rows), log);
  }

  static int[] anchors(BitSet sent, LongBuffer rows) {
    int[] anchors =
        IntStream.iterate(
                sent.nextSetBit(sent.nextClearBit(0)),
                row -> row >= 0,
                row -> sent.nextSetBit(sent.nextClearBit(row)))
            .limit(MAX_ANCHORS + 1)
            .map(row -> (int) rows.get(row))
            .toArray();
    return anchors.length > MAX_ANCHORS ? new int[0] : anchors;
  }

  /** Takes each gap to reach as far as the row that used to follow it. */
  private static BitSet byAnchors(Bookmark bookmark, BitSet before, LongBuffer rows) {
    BitSet now = new BitSet();
    int row = 0;
    int gap = 0;
    for (int start = before.nextSetBit(0);
        start >= 0;
        start = before.nextSetBit(before.nextClearBit(start))) {
      if (start > 0) {
        int anchor = bookmark.anchors()[gap++];
        while (row < rows.limit() && (int) rows.get(row) != anchor) {
          row++;
        }
      }
      int length = before.nextClearBit(start) - start;
      now.set(row, row + length);
      row += length;
    }
    // A few rows could turn up anywhere in another file, so their gaps may shrink but not grow.
    return before.cardinality() < Overlaps.SHORTEST && row > bookmark.reached()
        ? new BitSet()
        : now;
  }

  private static Optional<Alignment> verify(Bookmark bookmark, BitSet before, BitSet now, Log log)
      throws IOException {
    LongBuffer rows = log.hashes();
    if (now.isEmpty() || now.length() > rows.limit()) {
      return Optional.empty();
    }
    Bookmark.Tail tail = bookmark.tail();
    int last = now.length() - 1;
    long digest = 0;
    for (int was = before.nextSetBit(0), is = now.nextSetBit(0);
        was >= 0;
        was = before.nextSetBit(was + 1), is = now.nextSetBit(is + 1)) {
      digest += Bookmark.digestOf(was, tail != null && is == last ? tail.hash() : rows.get(is));
    }
    if (digest != bookmark.digest()) {
      return Optional.empty();
    }
    if (tail == null || tail.hash() == rows.get(last)) {
      return Optional.of(new Alignment(bookmark, now, -1));
    }
    // With no other row to vouch for it, only its name tells a grown file from another.
    boolean grown =
        (before.cardinality() > 1 || bookmark.file().equals(log.file.name()))
            && log.rowStartsWith(last, tail.length(), tail.hash());
    return grown ? Optional.of(new Alignment(bookmark, now, last)) : Optional.empty();
  }
}
