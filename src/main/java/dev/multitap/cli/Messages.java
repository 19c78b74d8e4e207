package dev.multitap.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.multitap.writing.Blanks;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a stream of any size into messages: its lines that are not blank, or all of it as one. Of a
 * message over the limit it keeps one byte more than the limit, which is enough to refuse it.
 */
final class Messages implements AutoCloseable {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long EACH_BYTE = 0x0101010101010101L;
  private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(UTF_8);

  private final String name;
  private final InputStream in;
  private final boolean wholeDocument;
  private final int maxBytes;
  private final Runnable beforeWaiting;
  private final byte[] buffer = new byte[1 << 16];
  private int position;
  private int limit;
  private long bytesRead;
  private long line;
  private long count;
  private boolean afterReturn;
  private boolean ended;

  Messages(
      String name, InputStream in, boolean wholeDocument, int maxBytes, Runnable beforeWaiting) {
    this.name = name;
    this.in = in;
    this.wholeDocument = wholeDocument;
    this.maxBytes = maxBytes;
    this.beforeWaiting = beforeWaiting;
  }

  String name() {
    return name;
  }

  /** The line on which the last message started. */
  long line() {
    return line;
  }

  long bytesRead() {
    return bytesRead;
  }

  boolean isFirst() {
    return count == 1;
  }

  /** The next message, or null at the end. */
  byte @Nullable [] next() throws IOException {
    byte[] message;
    if (wholeDocument) {
      // Buffered, because a FileInputStream would try to seek, which a pipe refuses.
      message = line++ == 0 ? new BufferedInputStream(in).readNBytes(maxBytes + 1) : null;
    } else {
      do {
        message = nextLine();
      } while (message != null && isBlank(message));
    }
    count++;
    return message != null && line == 1 ? withoutByteOrderMark(message) : message;
  }

  /** It belongs to the file, so it is no part of the message, and takes no column. */
  private byte[] withoutByteOrderMark(byte[] message) {
    boolean marked =
        message.length <= maxBytes
            && Arrays.mismatch(message, BYTE_ORDER_MARK) == BYTE_ORDER_MARK.length;
    return marked ? Arrays.copyOfRange(message, BYTE_ORDER_MARK.length, message.length) : message;
  }

  private byte @Nullable [] nextLine() throws IOException {
    if (afterReturn && fill() && buffer[position] == '\n') {
      position++;
    }
    if (!fill()) {
      return null;
    }
    line++;
    int start = position;
    int end = passLine();
    if (end < limit) {
      return Arrays.copyOfRange(buffer, start, Math.min(end, start + maxBytes + 1));
    }
    ByteArrayOutputStream pieces = new ByteArrayOutputStream();
    while (true) {
      pieces.write(buffer, start, Math.min(end - start, maxBytes + 1 - pieces.size()));
      if (end < limit || !fill()) {
        return pieces.toByteArray();
      }
      start = position;
      end = passLine();
    }
  }

  /** Moves past the next line end, and returns where it was: the limit, if the buffer has none. */
  private int passLine() {
    int end = position;
    while (end + Long.BYTES <= limit && !hasControlByte((long) WORDS.get(buffer, end))) {
      end += Long.BYTES;
    }
    while (end < limit && buffer[end] != '\n' && buffer[end] != '\r') {
      end++;
    }
    afterReturn = end < limit && buffer[end] == '\r';
    position = Math.min(end + 1, limit);
    return end;
  }

  /** Whether any of eight bytes is below a space. */
  private static boolean hasControlByte(long word) {
    return ((word - ' ' * EACH_BYTE) & ~word & (EACH_BYTE << 7)) != 0;
  }

  private boolean fill() throws IOException {
    if (position == limit && !ended) {
      beforeWaiting.run();
      int length = in.read(buffer);
      ended = length < 0;
      position = 0;
      limit = Math.max(0, length);
      bytesRead += limit;
    }
    return position < limit;
  }

  private boolean isBlank(byte[] message) {
    return message.length == 0
        || (message[0] <= ' '
            && message.length <= maxBytes
            && Blanks.isBlank(new String(message, UTF_8)));
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
