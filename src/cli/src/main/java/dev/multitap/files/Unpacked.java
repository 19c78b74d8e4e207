package dev.multitap.files;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.jspecify.annotations.Nullable;

/**
 * The contents of a gzip file, which may have several members, and zeros after each. Of a damaged
 * one it gives all that it can, and then fails.
 */
final class Unpacked extends InputStream {
  private final String name;
  private final BufferedInputStream packed;
  private @Nullable GzipCompressorInputStream member;
  private @Nullable IOException failure;

  Unpacked(String name, BufferedInputStream packed) {
    this.name = name;
    this.packed = packed;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    while (failure == null) {
      long before = member == null ? 0 : member.getBytesRead();
      try {
        if (member == null && !skipZeros()) {
          return -1;
        }
        member =
            member == null
                ? new GzipCompressorInputStream(CloseShieldInputStream.wrap(packed))
                : member;
        int count = member.read(buffer, offset, length);
        if (count >= 0) {
          return count;
        }
        member.close();
        member = null;
      } catch (IOException e) {
        failure =
            new IOException(
                name + " is a gzip file that is cut short or damaged; get a whole copy of it.", e);
        // The read that failed may have filled part of the buffer first.
        if (member != null && member.getBytesRead() > before) {
          return (int) (member.getBytesRead() - before);
        }
      }
    }
    throw failure;
  }

  /** Returns whether anything follows them. */
  private boolean skipZeros() throws IOException {
    int next;
    do {
      packed.mark(1);
      next = packed.read();
    } while (next == 0);
    packed.reset();
    return next >= 0;
  }

  @Override
  public void close() throws IOException {
    packed.close();
  }
}
