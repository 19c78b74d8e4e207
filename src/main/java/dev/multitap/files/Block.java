package dev.multitap.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.multitap.text.Blanks;
import java.util.Arrays;

/** Whole lines of one file, as they lie in it. */
public final class Block {
  private static final long LOW_BITS = 0x7F * LineReader.EACH_BYTE;

  private final String file;
  private final long firstLine;
  private final byte[] bytes;
  private final int[] ends;

  /** {@code ends} has the offset at which each line's text ends. */
  Block(String file, long firstLine, byte[] bytes, int[] ends) {
    this.file = file;
    this.firstLine = firstLine;
    this.bytes = bytes;
    this.ends = ends;
  }

  /** All the lines, with the line ends between them. This is not a copy. */
  public byte[] bytes() {
    return bytes;
  }

  public int lineCount() {
    return ends.length;
  }

  /** Whether a text, whose lines are joined with LF, has one line for each of these. */
  public boolean hasAsManyLinesAs(byte[] text) {
    int lines = 1;
    int at = 0;
    for (; at + Long.BYTES <= text.length; at += Long.BYTES) {
      // Each line feed becomes a zero, and only a zero leaves the high bit of its byte clear.
      long word = LineReader.word(text, at) ^ ('\n' * LineReader.EACH_BYTE);
      lines += Long.bitCount(~(((word & LOW_BITS) + LOW_BITS) | word | LOW_BITS));
    }
    for (; at < text.length; at++) {
      lines += text[at] == '\n' ? 1 : 0;
    }
    return lines == ends.length;
  }

  public Place place(int index) {
    return new Place(file, firstLine + index);
  }

  /** A line without its line end. */
  byte[] line(int index) {
    int start = 0;
    if (index > 0) {
      int end = ends[index - 1];
      start =
          end + (bytes[end] == '\r' && end + 1 < bytes.length && bytes[end + 1] == '\n' ? 2 : 1);
    }
    return Arrays.copyOfRange(bytes, start, ends[index]);
  }

  static boolean isBlank(byte[] line) {
    return line.length == 0 || (line[0] <= ' ' && Blanks.isBlank(new String(line, UTF_8)));
  }
}
