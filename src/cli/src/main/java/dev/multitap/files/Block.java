package dev.multitap.files;

import java.util.AbstractList;
import java.util.Arrays;

/** Whole lines of one file, as they lie in it. A line is copied out only when it is asked for. */
public final class Block extends AbstractList<Line> {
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

  @Override
  public int size() {
    return ends.length;
  }

  @Override
  public Line get(int index) {
    int start = 0;
    if (index > 0) {
      int end = ends[index - 1];
      start =
          end + (bytes[end] == '\r' && end + 1 < bytes.length && bytes[end + 1] == '\n' ? 2 : 1);
    }
    return new Line(
        new Place(file, firstLine + index), Arrays.copyOfRange(bytes, start, ends[index]));
  }
}
