package dev.multitap.logs;

import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.jspecify.annotations.Nullable;

/** The contents of a gzip file. Of a damaged one it gives all that it can, and then fails. */
final class Unpacked extends InputStream {
  private final String name;
  private final GzipCompressorInputStream gzip;
  private @Nullable IOException failure;

  Unpacked(String name, InputStream packed) throws IOException {
    this.name = name;
    try {
      gzip =
          GzipCompressorInputStream.builder()
              .setInputStream(packed)
              .setDecompressConcatenated(true)
              .get();
    } catch (IOException e) {
      packed.close();
      throw damaged(name, e);
    }
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    long before = gzip.getBytesRead();
    if (failure == null) {
      try {
        return gzip.read(buffer, offset, length);
      } catch (IOException e) {
        failure = damaged(name, e);
      }
    }
    // The read that failed may have filled part of the buffer first.
    int unpacked = (int) (gzip.getBytesRead() - before);
    if (unpacked == 0) {
      throw failure;
    }
    return unpacked;
  }

  @Override
  public void close() throws IOException {
    gzip.close();
  }

  private static IOException damaged(String name, IOException cause) {
    return new IOException(
        name + " is a gzip file that is cut short or damaged; get a whole copy of it.", cause);
  }
}
