package dev.multitap.files;

import dev.multitap.text.Blanks;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a file of any size into blocks of whole lines, which end with LF, CRLF or CR. It never waits
 * for more input while it has a whole line. Of a line over the limit it keeps little more than the
 * limit, which is enough to refuse it.
 */
final class LineReader implements AutoCloseable {
  static final long EACH_BYTE = 0x0101010101010101L;

  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final int BUFFER_BYTES = 1 << 17;

  private final String name;
  private final InputStream in;
  private final int maxLineBytes;
  private final int[] ends;
  private byte[] buffer = new byte[BUFFER_BYTES];
  private int position;
  private int limit;
  private long linesRead;
  private boolean afterReturn;
  private boolean ended;

  LineReader(LogFile file, int maxLineBytes, int linesPerBlock) throws IOException {
    this.name = file.name();
    this.in = file.open();
    this.maxLineBytes = maxLineBytes;
    this.ends = new int[linesPerBlock];
  }

  /** The next lines, or null at the end. */
  @Nullable Block next() throws IOException {
    while (afterReturn && position == limit && !ended) {
      fill();
    }
    if (afterReturn && position < limit && buffer[position] == '\n') {
      position++;
    }
    int end = awaitLineEnd();
    if (end == position && end == limit) {
      return null;
    }
    skipByteOrderMark(end);
    int start = position;
    int count = 0;
    do {
      ends[count++] = end - start;
      pass(end);
      end = lineEnd(position);
    } while (end < limit && count < ends.length);
    Block block =
        new Block(
            name,
            linesRead + 1,
            Arrays.copyOfRange(buffer, start, start + ends[count - 1]),
            Arrays.copyOf(ends, count));
    linesRead += count;
    return block;
  }

  /** Whether the last block was the file's last line, and that had no line end. */
  boolean endedMidLine() {
    return ended && position == limit && limit > 0 && !isLineEnd(buffer[limit - 1]);
  }

  /** The whole file, up to one byte more than the limit. */
  byte[] readAll() throws IOException {
    while (!ended && limit <= maxLineBytes) {
      fill();
    }
    skipByteOrderMark(limit);
    return Arrays.copyOfRange(buffer, position, Math.min(limit, position + maxLineBytes + 1));
  }

  /** Reads on until the buffer has a line end or the file's end, and returns where that is. */
  private int awaitLineEnd() throws IOException {
    int end = lineEnd(position);
    while (end == limit && !ended) {
      // What lies beyond the limit is dropped as it comes.
      int kept = Math.min(limit - position, maxLineBytes + 1);
      limit = position + kept;
      fill();
      end = lineEnd(kept);
    }
    return end;
  }

  /** It belongs to the file, so it is no part of the first line, and takes no column. */
  private void skipByteOrderMark(int end) {
    int length = linesRead == 0 ? Blanks.markLength(buffer) : 0;
    if (length > 0 && end >= length && end <= maxLineBytes) {
      position = length;
    }
  }

  private void pass(int end) {
    position = Math.min(end + 1, limit);
    afterReturn = end < limit && buffer[end] == '\r';
    if (afterReturn && position < limit && buffer[position] == '\n') {
      position++;
      afterReturn = false;
    }
  }

  /** The offset of the next LF or CR, or the limit. */
  private int lineEnd(int from) {
    int at = from;
    while (at + Long.BYTES <= limit) {
      long word = word(buffer, at);
      // The lowest bit that this sets is in the first byte that is no greater than CR.
      long controls = (word - ('\r' + 1) * EACH_BYTE) & ~word & (EACH_BYTE << 7);
      if (controls == 0) {
        at += Long.BYTES;
      } else {
        at += Long.numberOfTrailingZeros(controls) / Byte.SIZE;
        if (isLineEnd(buffer[at])) {
          return at;
        }
        at++;
      }
    }
    while (at < limit && !isLineEnd(buffer[at])) {
      at++;
    }
    return at;
  }

  /** Eight bytes at once, the first in the lowest bits. */
  static long word(byte[] bytes, int offset) {
    return (long) WORDS.get(bytes, offset);
  }

  private static boolean isLineEnd(byte character) {
    return character == '\n' || character == '\r';
  }

  /** Moves what is unread to the buffer's start, and reads once. */
  private void fill() throws IOException {
    if (position > 0) {
      System.arraycopy(buffer, position, buffer, 0, limit - position);
      limit -= position;
      position = 0;
    }
    if (limit > buffer.length - BUFFER_BYTES / 2) {
      buffer = Arrays.copyOf(buffer, (int) Math.min(2L * limit, maxLineBytes + 1L) + BUFFER_BYTES);
    }
    int length = in.read(buffer, limit, Math.min(BUFFER_BYTES, buffer.length - limit));
    ended = length < 0;
    limit += Math.max(0, length);
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
