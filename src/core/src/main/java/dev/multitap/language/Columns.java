package dev.multitap.language;

import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.stream.IntStream;
import java.util.zip.DataFormatException;

/**
 * Reads and writes the columns of numbers in a model file. A column is its length, its least value,
 * and the count of its planes. The planes hold what each value exceeds the least by: the lowest
 * byte of them all, then the next byte, and so on, which compresses well. Before version 3 there
 * were always four planes, of the values themselves, after the length.
 */
record Columns(ByteBuffer in, int version) {
  static void write(int[] values, DataOutputStream out) throws IOException {
    int least = IntStream.of(values).min().orElse(0);
    int range = IntStream.of(values).max().orElse(0) - least;
    int planes = Math.max(1, Integer.BYTES - Integer.numberOfLeadingZeros(range) / Byte.SIZE);
    out.writeInt(values.length);
    out.writeInt(least);
    out.writeByte(planes);
    byte[] plane = new byte[values.length];
    for (int shift = 0; shift < planes * Byte.SIZE; shift += Byte.SIZE) {
      for (int i = 0; i < values.length; i++) {
        plane[i] = (byte) ((values[i] - least) >> shift);
      }
      out.write(plane);
    }
  }

  /** The next column, whose values must all lie in a range. */
  int[] read(int lowest, int highest) throws DataFormatException {
    check(in.remaining() >= (version < 3 ? Integer.BYTES : 2 * Integer.BYTES + 1));
    int length = in.getInt();
    int least = version < 3 ? 0 : in.getInt();
    int planes = version < 3 ? Integer.BYTES : in.get();
    check(
        planes >= 1 && planes <= Integer.BYTES && length >= 0 && length <= in.remaining() / planes);
    byte[] bytes = in.array();
    int start = in.arrayOffset() + in.position();
    int end = start + planes * length;
    int[] values = new int[length];
    for (int i = 0; i < length; i++) {
      int value = 0;
      for (int at = end - length + i; at >= start; at -= length) {
        value = (value << Byte.SIZE) | (bytes[at] & 0xFF);
      }
      values[i] = value + least;
      if (values[i] < lowest || values[i] > highest) {
        throw new DataFormatException();
      }
    }
    in.position(end - in.arrayOffset());
    return values;
  }

  /** The first so many costs, in half the memory. */
  static short[] narrow(int[] costs, int length) {
    short[] narrow = new short[length];
    for (int i = 0; i < length; i++) {
      narrow[i] = (short) costs[i];
    }
    return narrow;
  }

  static void check(boolean holds) throws DataFormatException {
    if (!holds) {
      throw new DataFormatException();
    }
  }
}
