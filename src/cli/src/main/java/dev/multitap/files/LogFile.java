package dev.multitap.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.io.input.ReaderInputStream;
import org.jspecify.annotations.Nullable;

/** A file or a stream, which it opens as UTF-8, unpacked if it is gzip. */
public final class LogFile {
  public static final String WORDS = "(arguments)";
  public static final String STDIN = "(stdin)";

  private static final int GZIP_FIRST = 0x1F;
  private static final int GZIP_SECOND = 0x8B;

  private final String name;
  private final @Nullable Path path;
  private final IOSupplier<InputStream> opener;
  private final Charset encoding;
  private final boolean isPipe;
  private boolean packed;

  private LogFile(
      String name,
      @Nullable Path path,
      IOSupplier<InputStream> opener,
      Charset encoding,
      boolean isPipe) {
    this.name = name;
    this.path = path;
    this.opener = opener;
    this.encoding = encoding;
    this.isPipe = isPipe;
  }

  /** Fails now if the file would fail to open, so that a slip in the last name wastes no work. */
  public static LogFile of(Path path, Charset encoding) throws IOException {
    if (Files.isRegularFile(path) || !Files.exists(path)) {
      openFile(path).close();
    }
    return new LogFile(
        path.toString(), path, () -> openFile(path), encoding, !Files.isRegularFile(path));
  }

  /** A stream can be opened only once. */
  public static LogFile of(String name, InputStream stream, Charset encoding) {
    return new LogFile(name, null, () -> stream, encoding, !isRedirectedFile(stream));
  }

  /** The words of the command line, which are one message. */
  public static LogFile ofWords(List<String> words) {
    return of(WORDS, new ByteArrayInputStream(String.join(" ", words).getBytes(UTF_8)), UTF_8);
  }

  public boolean isWords() {
    return path == null && name.equals(WORDS);
  }

  /**
   * Only UTF-8 can be read as it grows: the converter for other encodings stops for good at the
   * first end of the file.
   */
  public boolean isUtf8() {
    return encoding.equals(UTF_8);
  }

  /** Another file in the same encoding. */
  public LogFile sibling(Path other) throws IOException {
    return of(other, encoding);
  }

  /** This file, with its bytes and its waits counted by a meter. */
  public LogFile measuredBy(Meter meter) {
    return readFrom(() -> meter.measure(opener.get(), isPipe));
  }

  /** This file, with its bytes from another source. */
  public LogFile readFrom(IOSupplier<InputStream> source) {
    return new LogFile(name, path, source, encoding, isPipe);
  }

  public String name() {
    return name;
  }

  /** The path, if this is a file that can be read twice. A pipe has none. */
  public @Nullable Path regularFile() {
    return isPipe ? null : path;
  }

  /** Whether its bytes come as they are written. A file on standard input is no pipe. */
  boolean isPipe() {
    return isPipe;
  }

  /** The size in bytes as it is stored, or 0 where that is not known. */
  public long size() {
    return path == null ? 0 : path.toFile().length();
  }

  /** Whether it proved to be gzip when it was opened. */
  public boolean isPacked() {
    return packed;
  }

  InputStream openBytes() throws IOException {
    BufferedInputStream stored = new BufferedInputStream(opener.get());
    packed = startsWithGzip(stored);
    return packed ? new Unpacked(name, stored) : stored;
  }

  InputStream open() throws IOException {
    InputStream bytes = openBytes();
    Media media = packed ? null : Media.of(bytes);
    if (media != null) {
      bytes.close();
      throw media.refuse(name);
    }
    return encoding.equals(UTF_8)
        ? bytes
        : ReaderInputStream.builder()
            .setReader(new InputStreamReader(bytes, encoding))
            .setCharset(UTF_8)
            .get();
  }

  /** Whether a stream is this process's standard input, and that is a file. */
  private static boolean isRedirectedFile(InputStream stream) {
    try {
      return stream instanceof FileInputStream file
          && file.getFD().equals(FileDescriptor.in)
          && Files.isRegularFile(Path.of("/dev/stdin"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Looks at the second byte only if it must, since a pipe may not have it yet. */
  private static boolean startsWithGzip(InputStream in) throws IOException {
    in.mark(2);
    boolean gzip = in.read() == GZIP_FIRST && in.read() == GZIP_SECOND;
    in.reset();
    return gzip;
  }

  private static InputStream openFile(Path file) throws IOException {
    try {
      return new FileInputStream(file.toFile());
    } catch (IOException e) {
      throw new IOException("Cannot read " + e.getMessage() + "; check --file.", e);
    }
  }
}
