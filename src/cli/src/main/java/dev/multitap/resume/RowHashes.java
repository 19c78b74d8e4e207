package dev.multitap.resume;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import org.apache.commons.codec.digest.MurmurHash3;
import org.apache.commons.lang3.ArrayUtils;

/**
 * A number for each row of a file, such as its hash. For a long file they are kept in a mapped
 * temporary file, so that the heap does not grow.
 */
final class RowHashes {
  private static final int MAX_ROWS = Integer.MAX_VALUE / Long.BYTES;
  private static final int MAX_ON_HEAP = 1 << 12;

  private LongBuffer hashes = LongBuffer.allocate(16);
  private int count;

  /** A row without its quotation marks, which a spreadsheet adds and drops as it likes. */
  static byte[] plain(byte[] row) {
    return ArrayUtils.contains(row, (byte) '"')
        ? new String(row, ISO_8859_1).replace("\"", "").getBytes(ISO_8859_1)
        : row;
  }

  /** The hash of the first bytes of a plain row. */
  static long of(byte[] plain, int length) {
    return MurmurHash3.hash128x64(plain, 0, length, 0)[0];
  }

  /** Sets a row's number, and drops any rows after it. */
  void put(int row, long hash) throws IOException {
    if (row == MAX_ROWS) {
      throw new IOException("A file has over " + MAX_ROWS + " rows; split it.");
    } else if (row == hashes.capacity()) {
      hashes = zeros((int) Math.min(MAX_ROWS, 2L * row)).put(0, hashes, 0, row);
    }
    hashes.put(row, hash);
    count = row + 1;
  }

  long get(int row) {
    return hashes.get(row);
  }

  int count() {
    return count;
  }

  LongBuffer all() {
    return hashes.slice(0, count);
  }

  /** The zeros are really written, so that a full disk is an exception now and no crash later. */
  static LongBuffer zeros(int length) throws IOException {
    if (length <= MAX_ON_HEAP) {
      return LongBuffer.allocate(length);
    }
    long bytes = (long) length * Long.BYTES;
    try (FileChannel file =
        FileChannel.open(
            Files.createTempFile("multitap", ".rows"),
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE)) {
      for (ByteBuffer zeros = ByteBuffer.allocate(1 << 16); file.position() < bytes; ) {
        file.write(zeros.clear());
      }
      return file.map(FileChannel.MapMode.READ_WRITE, 0, bytes).asLongBuffer();
    }
  }
}
