package dev.multitap.resume;

import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32C;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.ObjectUtils;

/**
 * A file as it was when it was opened, to be read several times. What is appended later is left
 * out, and a rename does not matter. After any other change, a reading fails before it gives a
 * wrong byte.
 */
final class Snapshot implements Closeable {
  private static final int CHUNK_BYTES = 1 << 17;

  private final String name;
  private final FileChannel channel;
  private final long size;
  private final Instant modified;

  /** Of each chunk, as the first reading found it. */
  private final List<Long> checksums = new ArrayList<>();

  Snapshot(Path path) throws IOException {
    name = path.toString();
    // The name may pass to another file at any moment, so the time is read on both sides of the
    // opening.
    Instant before = Files.getLastModifiedTime(path).toInstant();
    channel = FileChannel.open(path);
    size = channel.size();
    modified = ObjectUtils.max(before, Files.getLastModifiedTime(path).toInstant());
  }

  Instant modified() {
    return modified;
  }

  long size() {
    return size;
  }

  InputStream open() {
    return new InputStream() {
      private InputStream rest = nullInputStream();
      private int nextChunk;

      @Override
      public int read() throws IOException {
        return current().read();
      }

      @Override
      public int read(byte[] buffer, int offset, int length) throws IOException {
        return current().read(buffer, offset, length);
      }

      private InputStream current() throws IOException {
        if (rest.available() == 0 && (long) nextChunk * CHUNK_BYTES < size) {
          rest = new ByteArrayInputStream(readChunk(nextChunk++));
        }
        return rest;
      }
    };
  }

  private byte[] readChunk(int chunk) throws IOException {
    long start = (long) chunk * CHUNK_BYTES;
    ByteBuffer bytes = ByteBuffer.allocate((int) Math.min(CHUNK_BYTES, size - start));
    IOUtils.read(channel.position(start), bytes);
    CRC32C checksum = new CRC32C();
    checksum.update(bytes.array());
    if (chunk == checksums.size()) {
      checksums.add(checksum.getValue());
    }
    if (bytes.hasRemaining() || checksums.get(chunk) != checksum.getValue()) {
      throw new IOException(
          name
              + " was truncated or rewritten while it was read, so the rest of it is not sent; run"
              + " this again, with the rotated copy if there is one.");
    }
    return bytes.array();
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
