package dev.multitap.files;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.multitap.envelope.DialectChoice;
import dev.multitap.envelope.Format;
import dev.multitap.envelope.FormatSpec;
import dev.multitap.keypad.Dialect;
import dev.multitap.presses.Timing;
import dev.multitap.text.Time;
import java.io.IOException;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How a command reads its files: their format, their dialects and their limit. */
public final class LogReader {
  private final FileSpec spec;
  private final DialectChoice choice;
  private final Dialect usual;

  private final int maxMessageBytes;

  /** Null for recordings, and for CSV, whose format is known only from each file's header. */
  private final @Nullable Format format;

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
      this.format =
          spec.isCsv() || spec.isRecording()
              ? null
              : spec.isProgram() ? new ProgramFormat(layout) : layout.format();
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

  /** This reader, where no press is refused for coming too soon. */
  public LogReader countingEveryReport() throws IOException {
    Timing timing = new Timing(spec.timing().idle(), Duration.ZERO);
    return new LogReader(
        new FileSpec(spec.format(), spec.named(), spec.times(), timing), choice, maxMessageBytes);
  }

  /** Whether each file is one message. */
  public boolean readsDocuments() {
    return spec.isBare() && usual.readsWholeDocument();
  }

  public Batches open(LogFile file) throws IOException {
    return new Batches(this, file, readsDocuments() || file.isWords());
  }

  /** The batches of some files, one file after another. */
  public Feed<Batch> read(List<LogFile> files) {
    Iterator<LogFile> unread = files.iterator();
    return new Feed<>() {
      private @Nullable FileFeed current;

      @Override
      public @Nullable Batch next() throws IOException {
        while (current != null || unread.hasNext()) {
          if (current == null) {
            current = spec.isRecording() ? new Recording(unread.next()) : open(unread.next());
          }
          Batch batch = current.next();
          if (batch != null) {
            return batch;
          }
          current.close();
          current = null;
        }
        return null;
      }
    };
  }

  /** The first time that a file's rows give. A fault is left for the real reading to report. */
  Optional<Time> firstTime(LogFile file) {
    if (spec.isRecording()) {
      return Optional.empty();
    }
    try (Batches batches = new LogReader(spec.unprinted(), choice, maxMessageBytes).open(file)) {
      for (Batch batch; (batch = batches.next()) != null; ) {
        for (Row row : batch.rows()) {
          if (row instanceof Row.Press press) {
            return Optional.of(press.event().time());
          } else if (row instanceof Row.Message message) {
            return Optional.ofNullable(message.about().millis())
                .map(millis -> new Time(millis, 0, Time.Form.CERTAIN));
          }
        }
      }
      return Optional.empty();
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  RowParser parserOf(String file) {
    return new RowParser(this, file, spec.format(), requireNonNull(format), spec.named());
  }
}
