package dev.multitap.cli;

import dev.multitap.keypad.Dialect;
import dev.multitap.keypad.ErrorCode;
import dev.multitap.keypad.Rejection;
import dev.multitap.keypad.Result;
import dev.multitap.keypad.Text;
import dev.multitap.logs.Batch;
import dev.multitap.logs.Block;
import dev.multitap.logs.LogReader;
import dev.multitap.logs.Row;
import dev.multitap.logs.Wrapper;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;

/** Runs each message of an input through a function, for {@code decode} and {@code encode}. */
final class Conversion {
  /** What goes in and what comes out. */
  enum Kind {
    /** Keys, each printed as its text and no more. Many lines can then be decoded in one call. */
    KEYS_TO_TEXT,
    /** Keys, each printed as the printer likes. The rest of their file is left out. */
    KEYS_TO_REPORT,
    TEXT_TO_KEYS
  }

  private final Console console;
  private final InputOptions options;
  private final LogReader reader;
  private final Kind kind;
  private final BiFunction<Dialect, byte[], Result> convert;
  private final BiConsumer<Converted, Page> printer;
  private final LongAdder converted = new LongAdder();
  private final LongAdder rejected = new LongAdder();
  private byte[] lastHeading = new byte[0];

  /** The function and the printer are called on many threads at once. */
  Conversion(
      Console console,
      InputOptions options,
      LogReader reader,
      Kind kind,
      BiFunction<Dialect, byte[], Result> convert,
      BiConsumer<Converted, Page> printer) {
    this.console = console;
    this.options = options;
    this.reader = reader;
    this.kind = kind;
    this.convert = convert;
    this.printer = printer;
  }

  /** Returns the exit code. */
  int run(List<String> words) throws IOException {
    InputOptions.Input input = options.open(words, console);
    ProgressDisplay progress = new ProgressDisplay("Reading", true);
    try (progress;
        Workers workers = new Workers()) {
      input.read(reader, progress, batch -> workers.submit(() -> page(batch)));
    }
    if (progress.tookLong() && converted.sum() + rejected.sum() > 1) {
      console.note("Converted: " + converted + ". Rejected: " + rejected + ".");
    }
    return rejected.sum() == 0 ? ExitCode.SUCCESS : ExitCode.REJECTED;
  }

  private Page page(Batch batch) {
    Page page = new Page(console);
    Block lines = batch.bareLines();
    if (lines == null || !decodeAtOnce(lines, page)) {
      batch.rows().forEach(row -> add(row, page));
    }
    return page;
  }

  /** A dialect reads many lines as it reads each, except that it skips those with no keys. */
  private boolean decodeAtOnce(Block lines, Page page) {
    Dialect dialect = reader.choice().usual();
    if (kind == Kind.KEYS_TO_TEXT
        && !dialect.infers()
        && dialect.decode(lines.bytes()) instanceof Text text
        && lines.hasAsManyLinesAs(text.utf8())) {
      page.print(text.utf8());
      converted.add(lines.lineCount());
      return true;
    }
    return false;
  }

  private void add(Row row, Page page) {
    if (row instanceof Row.Message message) {
      Result result = convert(reader.choice().of(message.labels()), message.keys());
      if (result instanceof Rejection rejection) {
        result = message.frame().locate(explain(rejection, message.keys()));
      }
      add(
          new Converted(message.place(), message.labels(), message.keys(), message.frame(), result),
          page);
    } else if (row instanceof Row.Fault fault) {
      add(
          new Converted(
              fault.place(), fault.labels(), new byte[0], fault.frame(), fault.rejection()),
          page);
    } else if (row instanceof Row.Remark remark) {
      page.note(remark.sentence());
    } else if (row instanceof Row.Heading heading) {
      page.inOrder(() -> printIfNew(heading.line()));
    } else if (row instanceof Row.Unmatched other && kind == Kind.KEYS_TO_TEXT) {
      Optional.ofNullable(other.line()).map(Printable::ofFile).ifPresent(page::print);
    }
  }

  private void add(Converted row, Page page) {
    (row.result() instanceof Text ? converted : rejected).increment();
    printer.accept(row, page);
  }

  private Result convert(Dialect dialect, byte[] keys) {
    return expectsBareKeys() && Wrapper.wouldMislead(dialect, keys)
        ? new Rejection(ErrorCode.BAD_CHARACTER, "This is JSON.")
        : convert.apply(dialect, keys);
  }

  private boolean expectsBareKeys() {
    return kind != Kind.TEXT_TO_KEYS && reader.layout().isBare();
  }

  private Rejection explain(Rejection rejection, byte[] keys) {
    return (expectsBareKeys() ? InputOptions.wrapperAdvice(keys) : Optional.<String>empty())
        .map(advice -> new Rejection(rejection.code(), advice))
        .orElseGet(() -> options.explain(rejection, keys));
  }

  /** Several files with the same columns make one table. */
  private void printIfNew(byte[] heading) {
    if (!Arrays.equals(heading, lastHeading)) {
      lastHeading = heading;
      console.print(Printable.ofFile(heading));
    }
  }
}
