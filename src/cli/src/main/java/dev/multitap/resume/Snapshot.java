package dev.multitap.resume;

import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.zip.CRC32C;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.ArrayUtils;

/**
 * A file as it was when it was opened, to be read several times. What is appended later is left out
 * unless it is followed, and a rename does not matter. After any other change, a reading fails
 * before it gives a wrong byte.
 */
final class Snapshot implements Closeable {
  private static final int CHUNK_BYTES = 1 << 17;

  /** New bytes count as appended only if this many bytes before them are unchanged. */
  private static final int TAIL_BYTES = 1 << 12;

  /** The file was truncated or rewritten. */
  static final class Changed extends InterruptedIOException {
    private static final long serialVersionUID = 1;

    private Changed(String name) {
      super(
          name
              + " was truncated or rewritten while it was read, so the rest of it is not sent; run"
              + " this again, with the rotated copy if there is one.");
    }
  }

  private final String name;
  private final FileChannel channel;
  private final long size;
  private final FileFacts facts;

  /** Of each chunk, as the first reading found it. */
  private final List<Long> checksums = new ArrayList<>();

  private long latestPosition;

  Snapshot(Path path) throws IOException {
    name = path.toString();
    // The name may pass to another file at any moment, so it is looked up before and after.
    Optional<String> before = FileFacts.of(path).map(FileFacts::inode);
    channel = FileChannel.open(path);
    Optional<FileFacts> after = FileFacts.of(path);
    if (after.isEmpty() || !after.map(FileFacts::inode).equals(before)) {
      channel.close();
      throw new Changed(name);
    }
    facts = after.get();
    size = facts.size();
  }

  FileFacts facts() {
    return facts;
  }

  /** How far the latest reading has come. */
  long position() {
    return latestPosition;
  }

  InputStream open() {
    return new Reading(false);
  }

  /** A stream that, after its end, can be read again for what has been appended since. */
  InputStream follow() {
    return new Reading(true);
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }

  private final class Reading extends InputStream {
    private final boolean follows;
    private byte[] tail = new byte[0];
    private InputStream rest = nullInputStream();
    private long position;

    Reading(boolean follows) {
      this.follows = follows;
    }

    @Override
    public int read() throws IOException {
      return current().read();
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
      return current().read(buffer, offset, length);
    }

    private InputStream current() throws IOException {
      if (rest.available() == 0 && (position < size || follows)) {
        byte[] bytes = position < size ? readChunk() : readAppended();
        byte[] ending = bytes.length < TAIL_BYTES ? ArrayUtils.addAll(tail, bytes) : bytes;
        tail = ArrayUtils.subarray(ending, ending.length - TAIL_BYTES, ending.length);
        rest = new ByteArrayInputStream(bytes);
        position += bytes.length;
        latestPosition = position;
      }
      return rest;
    }

    private byte[] readChunk() throws IOException {
      int chunk = (int) (position / CHUNK_BYTES);
      byte[] bytes = readAt(position, (int) Math.min(CHUNK_BYTES, size - position));
      CRC32C checksum = new CRC32C();
      checksum.update(bytes);
      if (chunk == checksums.size()) {
        checksums.add(checksum.getValue());
      }
      if (checksums.get(chunk) != checksum.getValue()) {
        throw new Changed(name);
      }
      return bytes;
    }

    private byte[] readAppended() throws IOException {
      int appended = (int) Math.max(0, Math.min(CHUNK_BYTES, channel.size() - position));
      byte[] bytes = readAt(position - tail.length, tail.length + appended);
      if (!Arrays.equals(bytes, 0, tail.length, tail, 0, tail.length)) {
        throw new Changed(name);
      }
      return Arrays.copyOfRange(bytes, tail.length, bytes.length);
    }

    private byte[] readAt(long start, int length) throws IOException {
      ByteBuffer bytes = ByteBuffer.allocate(length);
      IOUtils.read(channel.position(start), bytes);
      if (bytes.hasRemaining()) {
        throw new Changed(name);
      }
      return bytes.array();
    }
  }
}
