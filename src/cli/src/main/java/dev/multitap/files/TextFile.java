package dev.multitap.files;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * An open log or table, which gives its lines in batches. Its rows that are whole can be read on as
 * the file grows.
 */
public final class TextFile implements Feed<Batch>, Closeable {
  private static final int BARE_LINES_PER_BATCH = 4096;

  /** A row that is parsed takes many times its bytes, and several batches are under way. */
  private static final int ROWS_PER_BATCH = 1024;

  /** Few, so that even a short file of slow messages is shared among the cores. */
  private static final int INFERRED_LINES_PER_BATCH = 32;

  private final String file;
  private final boolean isOneMessage;
  private final LineReader lines;

  /** One of these is null. A table's format is known only from its header. */
  private final @Nullable RowParser parser;

  private final @Nullable CsvReader table;
  private final Deque<Batch> ready = new ArrayDeque<>();
  private boolean ended;

  public TextFile(ReadSettings settings, LogFile file) throws IOException {
    FileSpec spec = settings.spec();
    this.file = file.name();
    this.isOneMessage = settings.readsDocuments() || file.isWords();
    this.parser =
        spec.isCsv()
            ? null
            : new RowParser(settings, file.name(), spec.format(), settings.format(), spec.named());
    this.table = spec.isCsv() ? new CsvReader(file.name(), settings) : null;
    this.lines =
        new LineReader(
            file,
            spec.isBare() ? settings.maxMessageBytes() : FileSpec.MAX_ROW_BYTES,
            !spec.isBare()
                ? ROWS_PER_BATCH
                : settings.usualDialect().infers()
                    ? INFERRED_LINES_PER_BATCH
                    : BARE_LINES_PER_BATCH);
  }

  /** The next rows to which no writer can add, or null if the file has no more of them for now. */
  public @Nullable Batch nextWhole() throws IOException {
    for (Block block; ready.isEmpty() && !isOneMessage && (block = lines.nextWhole()) != null; ) {
      add(block);
    }
    return ready.poll();
  }

  /** Takes the file to be finished, so its last row needs no proper end, and closes it there. */
  @Override
  public @Nullable Batch next() throws IOException {
    Batch whole = ended ? ready.poll() : nextWhole();
    if (whole != null || ended) {
      return whole;
    }
    ended = true;
    try (lines) {
      addRest();
    }
    return ready.poll();
  }

  /** Once {@link #nextWhole} has given null: whether some row still lacks its proper end. */
  public boolean isUnfinished() {
    return isOneMessage || lines.hasRest() || (table != null && table.isInQuotes());
  }

  private void addRest() throws IOException {
    if (isOneMessage) {
      Line all = new Line(new Place(file, 1), lines.readAll());
      ready.add(new Batch.Parsed(requireNonNull(parser).parse(all)));
      return;
    }
    Block rest = lines.rest();
    if (rest != null) {
      add(rest);
    }
    if (table != null) {
      ready.addAll(table.finish());
    }
    ready.add(Batch.of(new Row.EndOfFile(file)));
  }

  private void add(Block block) throws IOException {
    if (table != null) {
      ready.addAll(table.read(block));
    } else {
      ready.add(new Batch.Lines(block, requireNonNull(parser)));
    }
  }

  @Override
  public void close() throws IOException {
    lines.close();
  }
}
