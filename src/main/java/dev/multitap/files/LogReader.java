package dev.multitap.files;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.multitap.envelope.DialectChoice;
import dev.multitap.envelope.FormatSpec;
import dev.multitap.keypad.Dialect;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.io.function.IOBiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Cuts files into batches of rows. A batch goes out as soon as its lines have come, so a slow pipe
 * is never kept waiting.
 */
public final class LogReader {
  private static final int LINES_PER_BATCH = 2048;

  /** Few, so that even a short file of slow messages is shared among the cores. */
  private static final int INFERRED_LINES_PER_BATCH = 32;

  private final FileSpec spec;
  private final DialectChoice choice;
  private final Dialect usual;
  private final int maxMessageBytes;

  /** Null for CSV, whose format is known only from each file's header. */
  private final @Nullable RowParser parser;

  /**
   * A reader that takes {@code auto} where nothing names a dialect.
   *
   * @param maxMessageBytes the limit on a line of bare keys
   * @throws IOException if the flags do not fit together
   */
  public LogReader(FileSpec spec, DialectChoice choice, int maxMessageBytes) throws IOException {
    this.spec = spec;
    this.choice = choice.orElse("auto");
    this.usual = requireNonNull(this.choice.choose(null).dialect());
    this.maxMessageBytes = maxMessageBytes;
    try {
      FormatSpec layout = spec.format();
      this.parser =
          spec.isCsv()
              ? null
              : new RowParser(
                  spec,
                  layout,
                  spec.isProgram() ? new ProgramFormat(layout) : layout.format(),
                  choice,
                  spec.named());
    } catch (IllegalArgumentException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  public FileSpec spec() {
    return spec;
  }

  public DialectChoice choice() {
    return choice;
  }

  public int maxMessageBytes() {
    return maxMessageBytes;
  }

  /** The dialect that reads a row. */
  public Dialect dialectOf(Row.About about) {
    return requireNonNullElse(about.dialect(), usual);
  }

  public Dialect usualDialect() {
    return usual;
  }

  public void read(LogFile file, Consumer<Batch> sink) throws IOException {
    if (spec.isBare() && usual.readsWholeDocument()) {
      readWhole(file, sink);
      return;
    }
    CsvReader table = parser == null ? new CsvReader(file.name(), spec, choice) : null;
    boolean slow = spec.isBare() && usual.infers();
    try (LineReader lines =
        new LineReader(
            file,
            spec.isBare() ? maxMessageBytes : FileSpec.MAX_ROW_BYTES,
            slow ? INFERRED_LINES_PER_BATCH : LINES_PER_BATCH)) {
      for (Block block = lines.next(); block != null; block = lines.next()) {
        if (lines.endedMidLine()) {
          sink.accept(Batch.of(List.of(new Row.Unfinished())));
        }
        sink.accept(table == null ? batchOf(block) : table.read(block));
      }
    }
    if (table != null) {
      sink.accept(table.finish());
    }
    sink.accept(Batch.of(List.of(new Row.EndOfFile(file.name()))));
  }

  /** All of a stream as one message, as the words of a command line are. */
  public void readWhole(LogFile file, Consumer<Batch> sink) throws IOException {
    try (LineReader lines = new LineReader(file, maxMessageBytes, 1)) {
      sink.accept(
          Batch.of(
              List.of(
                  new Row.Unfinished(),
                  requireNonNull(parser).parse(new Place(file.name(), 1), lines.readAll()))));
    }
  }

  private Batch batchOf(Block block) {
    boolean keepsBlankLines = spec.format().name().equals(FormatSpec.TEXT) && !spec.isBare();
    return new Batch(
        () -> {
          List<Row> rows = new ArrayList<>(block.lineCount());
          for (int i = 0; i < block.lineCount(); i++) {
            byte[] line = block.line(i);
            if (keepsBlankLines || line.length > maxMessageBytes || !Block.isBlank(line)) {
              rows.add(requireNonNull(parser).parse(block.place(i), line));
            }
          }
          return rows;
        },
        spec.isBare() ? block : null);
  }

  /** Each line of a file that is not blank, of which little more than the limit is kept. */
  public static void readLines(LogFile file, int maxBytes, IOBiConsumer<Place, byte[]> listener)
      throws IOException {
    try (LineReader lines = new LineReader(file, maxBytes, LINES_PER_BATCH)) {
      for (Block block = lines.next(); block != null; block = lines.next()) {
        for (int i = 0; i < block.lineCount(); i++) {
          byte[] line = block.line(i);
          if (!Block.isBlank(line)) {
            listener.accept(block.place(i), line);
          }
        }
      }
    }
  }
}
