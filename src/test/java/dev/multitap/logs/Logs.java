package dev.multitap.logs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.multitap.keypad.Dialects;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** Reads logs from memory, in zjw unless a row says otherwise. */
public final class Logs {
  static final int MAX_MESSAGE_BYTES = 100;

  private Logs() {}

  static LogReader reader(
      String format, @Nullable LinePattern pattern, @Nullable String textField) {
    Dialects dialects = Dialects.builtIn();
    return new LogReader(
        new Layout(format, Map.of(), pattern, null, Duration.ofSeconds(30)),
        DialectChoice.of(dialects, null, Optional.of(dialects.get("zjw"))),
        MAX_MESSAGE_BYTES,
        textField);
  }

  /** The rows of a file that arrives in pieces of this size, as through a pipe. */
  static List<Row> rows(LogReader reader, byte[] file, int pieceBytes) throws IOException {
    InputStream pipe =
        new ByteArrayInputStream(file) {
          @Override
          public synchronized int read(byte[] buffer, int offset, int length) {
            return super.read(buffer, offset, Math.min(length, pieceBytes));
          }

          @Override
          public synchronized int available() {
            return 0;
          }
        };
    List<Row> rows = new ArrayList<>();
    reader.read(List.of(LogFile.of("log", pipe, UTF_8)), batch -> rows.addAll(batch.rows()));
    return rows;
  }

  public static byte[] gzip(byte[] bytes) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(bytes);
    }
    return packed.toByteArray();
  }
}
