package dev.multitap.resume;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.LongBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import org.apache.commons.codec.digest.MurmurHash3;
import org.apache.commons.lang3.ArrayUtils;

/**
 * A hash of each row of a run. They lie in a temporary file, so that the heap does not grow with
 * them.
 */
final class RowHashes implements Closeable {
  private static final int MAX_ROWS = Integer.MAX_VALUE / Long.BYTES;

  private final FileChannel file;
  private final DataOutputStream out;
  private int count;
  private LongBuffer mapped = LongBuffer.allocate(0);

  RowHashes() throws IOException {
    file =
        FileChannel.open(
            Files.createTempFile("multitap", ".rows"),
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE);
    out = new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(file), 1 << 16));
  }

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

  void add(long hash) {
    try {
      if (count++ == MAX_ROWS) {
        throw new IOException(
            "the files have over " + MAX_ROWS + " rows; send them in several runs");
      }
      out.writeLong(hash);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  int count() {
    return count;
  }

  /** Makes the hashes so far readable. */
  void seal() throws IOException {
    out.flush();
    mapped = file.map(FileChannel.MapMode.READ_ONLY, 0, (long) count * Long.BYTES).asLongBuffer();
  }

  LongBuffer slice(int first, int length) {
    return mapped.slice(first, length);
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
