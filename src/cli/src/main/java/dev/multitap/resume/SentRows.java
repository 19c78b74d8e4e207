package dev.multitap.resume;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.LongBuffer;
import java.util.BitSet;
import java.util.stream.IntStream;
import java.util.zip.DeflaterInputStream;
import java.util.zip.InflaterInputStream;

/**
 * The rows of a file that have been sent, and enough to know them again.
 *
 * <p>A row may be a PIN, and a long hash of a PIN gives it away. So of a single row this keeps only
 * a <i>mark</i>, which is 8 bits of its hash. Rows join the digest only 16 at a time, so that
 * comparing two successive digests reveals no single row.
 *
 * @param reached how many rows there are up to the last that was sent
 * @param line the line of that row, or 0 if it is not known
 * @param firstGap the first row that was not sent, because it was refused or had to wait
 * @param gaps from that row on, one bit for each, set if it was not sent, and packed with zlib
 * @param anchors for each gap, the marks of the rows after it, unless there are too many gaps
 * @param digest of the sent rows and their places, all but the last few
 * @param last the marks of those last few
 * @param openLength the length of the last row if it was sent with no line end, or else -1
 */
record SentRows(
    int reached,
    long line,
    int firstGap,
    byte[] gaps,
    int[] anchors,
    long digest,
    byte[] last,
    int openLength) {
  private static final int ROWS_PER_DIGEST = 16;
  private static final int MAX_ANCHORS = 4096;

  /** An anchor has its count of marks in its highest byte, and the marks in the others. */
  private static final int MARKS_PER_ANCHOR = 3;

  /** {@code digestOfAll} is the sum of {@link #digestOf} over all the sent rows. */
  static SentRows of(BitSet sent, long digestOfAll, Log log) {
    LongBuffer rows = log.hashes();
    byte[] last = new byte[sent.isEmpty() ? 0 : (sent.cardinality() - 1) % ROWS_PER_DIGEST + 1];
    long digest = digestOfAll;
    for (int i = last.length - 1, row = sent.length(); i >= 0; i--) {
      row = sent.previousSetBit(row - 1);
      last[i] = (byte) rows.get(row);
      digest -= digestOf(row, rows.get(row));
    }
    return new SentRows(
        sent.length(),
        sent.isEmpty() ? 0 : log.lineOf(sent.length() - 1),
        sent.nextClearBit(0),
        packGaps(sent),
        anchors(sent, rows),
        digest,
        last,
        sent.length() == log.rows() ? log.growableLength() : -1);
  }

  /** What a sent row adds to the digest. Rows are sent in no fixed order, so it is a sum. */
  static long digestOf(int index, long hash) {
    long mixed = (hash ^ (index * 0x9E3779B97F4A7C15L)) * 0xBF58476D1CE4E5B9L;
    return (mixed ^ (mixed >>> 31)) * 0x94D049BB133111EBL;
  }

  /** Packs the marks of {@code count} rows, starting at {@code first}, into one anchor. */
  static int anchor(LongBuffer rows, int first, int count) {
    int anchor = count << (MARKS_PER_ANCHOR * Byte.SIZE);
    for (int i = 0; i < count && first + i < rows.limit(); i++) {
      anchor |= (int) (rows.get(first + i) & 0xFF) << (i * Byte.SIZE);
    }
    return anchor;
  }

  static boolean isAnchorAt(int anchor, LongBuffer rows, int row) {
    return anchor == anchor(rows, row, anchor >>> (MARKS_PER_ANCHOR * Byte.SIZE));
  }

  /** Whether it keeps 64 bits or more of its rows, so that no other rows pass for them. */
  boolean isConclusive() {
    return digest != 0 || last.length >= Long.BYTES;
  }

  BitSet toBitSet() throws IOException {
    BitSet sent = new BitSet();
    sent.set(0, reached);
    try (InputStream bits = new InflaterInputStream(new ByteArrayInputStream(gaps))) {
      BitSet.valueOf(bits.readAllBytes()).stream().forEach(gap -> sent.clear(firstGap + gap));
    }
    return sent;
  }

  private static byte[] packGaps(BitSet sent) {
    int firstGap = sent.nextClearBit(0);
    BitSet gaps = sent.get(firstGap, sent.length());
    gaps.flip(0, sent.length() - firstGap);
    try (InputStream packed =
        new DeflaterInputStream(new ByteArrayInputStream(gaps.toByteArray()))) {
      return packed.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * For each gap, an anchor of up to three rows after it. The last sent row may yet grow, so it is
   * left out, unless no other row follows the gap.
   */
  private static int[] anchors(BitSet sent, LongBuffer rows) {
    int[] anchors =
        IntStream.iterate(
                sent.nextSetBit(sent.nextClearBit(0)),
                row -> row >= 0,
                row -> sent.nextSetBit(sent.nextClearBit(row)))
            .limit(MAX_ANCHORS + 1)
            .map(
                row -> {
                  int end = Math.min(sent.nextClearBit(row), sent.length() - 1);
                  return anchor(rows, row, Math.max(1, Math.min(MARKS_PER_ANCHOR, end - row)));
                })
            .toArray();
    return anchors.length > MAX_ANCHORS ? new int[0] : anchors;
  }
}
