package dev.multitap.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.multitap.text.Blanks;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a file of any size into blocks of whole lines, which end with LF, CRLF or CR. It never waits
 * for more input while it has a whole line. Of a line over the limit it keeps little more than the
 * limit, which is enough to refuse it.
 */
final class LineReader implements Closeable {
  private static final int BUFFER_BYTES = 1 << 17;

  private final String name;
  private final InputStream in;
  private final int maxLineBytes;
  private final int[] ends;

  /** What has been read, with a character for each byte, since a String is searched fastest. */
  private String text = "";

  private byte[] buffer = new byte[BUFFER_BYTES];
  private int position;
  private int nextReturn = -1;
  private int nextFeed = -1;
  private long linesRead;
  private boolean afterReturn;
  private boolean atStart = true;

  LineReader(LogFile file, int maxLineBytes, int linesPerBlock) throws IOException {
    this.name = file.name();
    this.in = file.open();
    this.maxLineBytes = maxLineBytes;
    this.ends = new int[linesPerBlock];
  }

  /** The next lines that have an end, or null if the file has no more of them for now. */
  @Nullable Block nextWhole() throws IOException {
    for (skipFeedAfterReturn(); lineEnd() < 0; skipFeedAfterReturn()) {
      if (!fill()) {
        return null;
      }
    }
    skipByteOrderMark();
    int start = position;
    int count = 0;
    for (int end; count < ends.length && (end = lineEnd()) >= 0; skipFeedAfterReturn()) {
      ends[count++] = end - start;
      afterReturn = end == nextReturn;
      position = end + 1;
    }
    return block(start, Arrays.copyOf(ends, count));
  }

  /** Once the whole lines are read: whether a last one has no end. */
  boolean hasRest() {
    return position < text.length();
  }

  /** The last line if it has no end, or else null. */
  @Nullable Block rest() {
    if (!hasRest()) {
      return null;
    }
    skipByteOrderMark();
    int start = position;
    position = text.length();
    return block(start, new int[] {position - start});
  }

  /** The whole file, up to one byte more than the limit. */
  byte[] readAll() throws IOException {
    boolean more = true;
    while (more && text.length() <= maxLineBytes) {
      more = fill();
    }
    skipByteOrderMark();
    return Arrays.copyOfRange(
        buffer, position, Math.min(text.length(), position + maxLineBytes + 1));
  }

  private Block block(int start, int[] lineEnds) {
    byte[] bytes = Arrays.copyOfRange(buffer, start, start + lineEnds[lineEnds.length - 1]);
    linesRead += lineEnds.length;
    return new Block(name, linesRead - lineEnds.length + 1, bytes, lineEnds);
  }

  /** The offset of the next LF or CR, or -1. */
  private int lineEnd() {
    nextFeed = nextFeed >= 0 && nextFeed < position ? text.indexOf('\n', position) : nextFeed;
    nextReturn =
        nextReturn >= 0 && nextReturn < position ? text.indexOf('\r', position) : nextReturn;
    return nextFeed < 0 || (nextReturn >= 0 && nextReturn < nextFeed) ? nextReturn : nextFeed;
  }

  private void skipFeedAfterReturn() {
    if (afterReturn && position < text.length()) {
      position += buffer[position] == '\n' ? 1 : 0;
      afterReturn = false;
    }
  }

  /** Skips a byte order mark, so that it does not count as a column of the first line. */
  private void skipByteOrderMark() {
    int end = lineEnd() < 0 ? text.length() : lineEnd();
    int length = linesRead == 0 ? Blanks.markLength(buffer) : 0;
    position = length > 0 && end >= length && end <= maxLineBytes ? length : position;
  }

  /** Moves the unfinished line to the buffer's start, and reads once. Returns false at the end. */
  private boolean fill() throws IOException {
    // What lies beyond the limit is dropped as it comes.
    int kept = Math.min(text.length() - position, maxLineBytes + 1);
    System.arraycopy(buffer, position, buffer, 0, kept);
    if (kept > buffer.length / 2) {
      buffer = Arrays.copyOf(buffer, 2 * kept + BUFFER_BYTES);
    }
    int count = in.read(buffer, kept, buffer.length - kept);
    int length = kept + Math.max(0, count);
    // If a log is truncated while its writer keeps its offset, it starts with zero bytes. Skip
    // them.
    int hole = 0;
    while (atStart && hole < length && buffer[hole] == 0) {
      hole++;
    }
    atStart &= hole == length;
    if (hole > 0) {
      System.arraycopy(buffer, hole, buffer, 0, length - hole);
    }
    text = new String(buffer, 0, length - hole, ISO_8859_1);
    position = 0;
    nextFeed = text.indexOf('\n');
    nextReturn = text.indexOf('\r');
    return count >= 0;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
