package dev.multitap.files;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.multitap.envelope.Format;
import dev.multitap.envelope.FormatSpec;
import dev.multitap.keypad.Dialect;
import dev.multitap.presses.Timing;
import dev.multitap.rules.DialectChoice;
import java.io.IOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** How a command reads its files: their format, their dialects and their limit. */
public final class ReadSettings {
  private final FileSpec spec;
  private final DialectChoice choice;
  private final Dialect usual;
  private final int maxMessageBytes;

  /** Null for recordings, and for CSV, whose format is known only from each file's header. */
  private final @Nullable Format format;

  /**
   * The dialect is {@code auto} where nothing names a dialect.
   *
   * @param maxMessageBytes the limit on a line of bare keys
   * @throws IOException if the flags do not fit together
   */
  public ReadSettings(FileSpec spec, DialectChoice choice, int maxMessageBytes) throws IOException {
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

  /** The silence that ends a message in the usual dialect. */
  public Duration idle() {
    return spec.timing().idleOf(usual);
  }

  public Dialect usualDialect() {
    return usual;
  }

  /** These settings, where no press is refused for coming too soon. */
  public ReadSettings countingEveryReport() throws IOException {
    Timing timing = new Timing(spec.timing().idle(), Duration.ZERO);
    return new ReadSettings(
        new FileSpec(spec.format(), spec.named(), spec.times(), timing), choice, maxMessageBytes);
  }

  /**
   * These settings, but without printing rows back. A reading that prints them skips their senders
   * and times.
   */
  ReadSettings unprinted() throws IOException {
    FormatSpec given = spec.format();
    FormatSpec layout =
        new FormatSpec(
            given.name(), given.fields(), null, given.pattern(), given.where(), given.ends());
    return new ReadSettings(
        new FileSpec(layout, spec.named(), spec.times(), spec.timing()), choice, maxMessageBytes);
  }

  /** Whether each file is one message. */
  public boolean readsDocuments() {
    return spec.isBare() && usual.readsWholeDocument();
  }

  /** The format of each line. It must not be asked of recordings or CSV. */
  Format format() {
    return requireNonNull(format);
  }
}
