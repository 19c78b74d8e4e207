package dev.multitap.logs;

import static java.util.Objects.requireNonNullElse;

import dev.multitap.keypad.ErrorCode;
import dev.multitap.keypad.Rejection;
import dev.multitap.logs.Row.Labels;
import dev.multitap.logs.Row.Place;
import dev.multitap.text.TimeFormat;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads files in their order, and hands on their rows in batches. A batch goes out as soon as its
 * lines have come, so a slow pipe is never kept waiting.
 *
 * @param maxMessageBytes the limit on a line of bare keys
 * @param textField the field or column that gets the text, or null if the rows will not be printed
 *     again, in which case their senders and times are read
 */
public record LogReader(
    Layout layout, DialectChoice choice, int maxMessageBytes, @Nullable String textField) {
  private static final int LINES_PER_BATCH = 2048;

  /** Few, so that even a short file of slow messages is shared among the cores. */
  private static final int INFERRED_LINES_PER_BATCH = 32;

  /** A message of presses may go on from one file into the next. */
  public void read(List<LogFile> files, Consumer<Batch> sink) throws IOException {
    try (RowStream stream = new RowStream(layout, choice, sink)) {
      for (LogFile file : files) {
        read(file, false, stream);
      }
      stream.endAll();
    }
  }

  /**
   * Reads a file that may still be growing, and leaves out what may not be whole: a last line with
   * no line end, and messages that are under way. Returns whether it left out anything.
   */
  boolean readGrowing(LogFile file, Consumer<Batch> sink) throws IOException {
    try (RowStream stream = new RowStream(layout, choice, sink)) {
      boolean cut = read(file, true, stream);
      if (file.isPacked()) {
        stream.endAll();
      }
      return cut || stream.isUnderWay();
    }
  }

  /** Each line of a file that is not blank, whatever the file holds. */
  public static void readLines(LogFile file, int maxBytes, LineListener listener)
      throws IOException {
    BareRows rows = new BareRows(Labels.NONE, maxBytes);
    try (LineReader lines = new LineReader(file, maxBytes, LINES_PER_BATCH)) {
      for (Block block = lines.next(); block != null; block = lines.next()) {
        for (Row.Message line : rows.messages(block)) {
          listener.accept(line.place(), line.keys());
        }
      }
    }
  }

  /** Hears a line, of which little more than the limit has been kept. */
  @FunctionalInterface
  public interface LineListener {
    void accept(Place place, byte[] line) throws IOException;
  }

  /** All of a stream as one message, as the words of a command line are. */
  public void readWhole(LogFile file, Consumer<Batch> sink) throws IOException {
    try (LineReader lines = new LineReader(file, maxMessageBytes, 1)) {
      sink.accept(Batch.of(List.of(bareRows().row(new Place(file.name(), 1), lines.readAll()))));
    }
  }

  private boolean read(LogFile file, boolean growing, RowStream stream) throws IOException {
    if (layout.isBare() && choice.usual().readsWholeDocument()) {
      readWhole(file, stream::addMessages);
      return false;
    }
    RowReader reader = readerFor(file);
    boolean blank = true;
    int maxBytes = layout.isBare() ? maxMessageBytes : Layout.MAX_ROW_BYTES;
    try (LineReader lines = new LineReader(file, maxBytes, linesPerBatch())) {
      for (Block block = lines.next(); block != null; block = lines.next()) {
        if (growing && !file.isPacked() && lines.endedMidLine()) {
          return true;
        }
        blank = blank && block.isBlank();
        pass(reader.read(block), reader, file, stream);
      }
    }
    if (growing && !file.isPacked() && reader.isMidRow()) {
      return true;
    }
    pass(Batch.of(reader.finish()), reader, file, stream);
    if (reader.role() == null && !blank) {
      stream.addMessages(Batch.of(List.of(nothingMatched(file))));
    }
    return false;
  }

  private static void pass(Batch batch, RowReader reader, LogFile file, RowStream stream)
      throws IOException {
    if (reader.role() == Role.PRESS) {
      stream.addPresses(batch.rows(), file.regularFile() == null);
    } else {
      stream.addMessages(batch);
    }
  }

  private int linesPerBatch() {
    boolean rowsNameNone = layout.isBare() || choice.override() != null;
    return rowsNameNone && choice.usual().infers() ? INFERRED_LINES_PER_BATCH : LINES_PER_BATCH;
  }

  private RowReader readerFor(LogFile file) throws IOException {
    LinePattern pattern = layout.pattern();
    return switch (layout.format()) {
      case Layout.LINES ->
          pattern == null ? bareRows() : new PatternRows(pattern, maker(TimeFormat.USUAL));
      case Layout.JSON -> new JsonRows(layout, maker(TimeFormat.USUAL), textField);
      case Layout.CSV -> new CsvRows(file.name(), layout, maker(TimeFormat.USUAL), textField);
      default -> {
        NamedFormat named = NamedFormat.of(layout.format());
        yield new PatternRows(
            named.marker(), named.patterns(), named.keys(), maker(TimeFormat.USUAL));
      }
    };
  }

  private BareRows bareRows() {
    return new BareRows(new Labels(choice.override(), null, null), maxMessageBytes);
  }

  private RowMaker maker(TimeFormat usual) {
    return new RowMaker(choice, requireNonNullElse(layout.timeFormat(), usual), textField == null);
  }

  private Row nothingMatched(LogFile file) {
    String flag = layout.pattern() == null ? "--format " + layout.format() : "--pattern";
    Rejection rejection =
        new Rejection(
            ErrorCode.BAD_ENVELOPE,
            "No line of this file matches " + flag + "; check that flag, and --encoding.");
    return new Row.Fault(new Place(file.name(), 1), rejection, Labels.NONE, Frame.NONE);
  }
}
