package dev.multitap.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Map;

/** A command's standard streams and environment. All that it writes is UTF-8. */
final class Console {
  private static final int BUFFER_BYTES = 1 << 16;
  private static final byte[] LINE_END = {'\n'};

  final InputStream in;
  final OutputStream out;
  final PrintStream err;
  final Map<String, String> environment;

  // Lines are gathered here rather than in a BufferedOutputStream, which locks for each write.
  private final ByteBuffer pending = ByteBuffer.allocate(BUFFER_BYTES);

  Console(InputStream in, OutputStream out, OutputStream err, Map<String, String> environment) {
    this.in = in;
    this.out = out;
    this.err = new PrintStream(err, true, UTF_8);
    this.environment = environment;
  }

  /** Unlike System.out, this output reports a closed pipe or a full disk. */
  static Console ofProcess() {
    return new Console(
        new FileInputStream(FileDescriptor.in),
        new FileOutputStream(FileDescriptor.out),
        new FileOutputStream(FileDescriptor.err),
        System.getenv());
  }

  /** Writes a line of results. */
  void print(String line) {
    print(line.getBytes(UTF_8));
  }

  void print(byte[] line) {
    printLines(line, 0, line.length);
    printLines(LINE_END, 0, 1);
  }

  /** Writes results that have their line ends. */
  void printLines(byte[] bytes, int offset, int length) {
    if (length > pending.remaining()) {
      flush();
    }
    if (length > pending.remaining()) {
      write(bytes, offset, length);
    } else {
      pending.put(bytes, offset, length);
    }
  }

  /** Writes a line to standard error, after the results so far. */
  void note(String line) {
    flush();
    err.println(Printable.line(line));
  }

  void flush() {
    int length = pending.position();
    pending.clear();
    if (length > 0) {
      write(pending.array(), 0, length);
    }
  }

  private void write(byte[] bytes, int offset, int length) {
    try {
      out.write(bytes, offset, length);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
