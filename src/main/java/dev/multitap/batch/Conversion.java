package dev.multitap.batch;

import dev.multitap.envelope.ForeignFormat;
import dev.multitap.envelope.Format;
import dev.multitap.files.Batch;
import dev.multitap.files.Block;
import dev.multitap.files.LogReader;
import dev.multitap.files.Row;
import dev.multitap.keypad.Dialect;
import dev.multitap.keypad.Rejection;
import dev.multitap.keypad.Result;
import dev.multitap.keypad.Text;
import dev.multitap.topics.Progress;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Runs each message of a source through a function, for {@code decode} and {@code encode}. */
public final class Conversion {
  /** What goes in and what comes out. */
  public enum Kind {
    /** Keys, each printed as its text and no more. Many lines can then be decoded in one call. */
    KEYS_TO_TEXT,
    /** Keys, each printed as the printer likes. */
    KEYS_TO_REPORT,
    TEXT_TO_KEYS
  }

  /** Takes one batch's results and other rows on any thread. It is then written in its turn. */
  public record Output(Consumer<Converted> results, Consumer<Row> others, Runnable write) {}

  private final Source source;
  private final LogReader reader;
  private final Kind kind;
  private final BiFunction<Dialect, byte[], Result> convert;
  private final MessageStream messages;
  private final LongAdder converted = new LongAdder();
  private final LongAdder rejected = new LongAdder();

  /** The function is called on many threads at once. */
  public Conversion(
      Source source, LogReader reader, Kind kind, BiFunction<Dialect, byte[], Result> convert) {
    this.source = source;
    this.reader = reader;
    this.kind = kind;
    this.convert = convert;
    this.messages = new MessageStream(source, reader);
  }

  public void run(Supplier<Output> outputs, Progress progress) throws IOException {
    long size = source.size();
    try (Workers workers = new Workers()) {
      messages.read(
          batch -> {
            workers.submit(() -> convert(batch, outputs.get()));
            progress.update(source.bytesRead(), size);
          });
    }
  }

  public long converted() {
    return converted.sum();
  }

  public long rejected() {
    return rejected.sum();
  }

  /** What a signal would cut off. */
  public List<String> underWay() {
    return messages.underWay();
  }

  private Runnable convert(Batch batch, Output output) {
    Block lines = batch.bareLines();
    if (lines == null || !decodeAtOnce(lines, output)) {
      for (Row row : batch.rows().get()) {
        Converted result =
            row instanceof Row.Message message
                ? convert(message)
                : row instanceof Row.Fault fault ? refuse(fault) : null;
        if (result == null) {
          output.others.accept(row);
        } else {
          (result.result() instanceof Text ? converted : rejected).increment();
          output.results.accept(result);
        }
      }
    }
    return output.write;
  }

  /** A dialect reads many lines as it reads each, except that it skips those with no keys. */
  private boolean decodeAtOnce(Block lines, Output output) {
    Dialect dialect = reader.usualDialect();
    if (kind == Kind.KEYS_TO_TEXT
        && !dialect.infers()
        && dialect.decode(lines.bytes()) instanceof Text text
        && lines.hasAsManyLinesAs(text.utf8())) {
      output.results.accept(
          new Converted(
              lines.place(0),
              Row.About.NOTHING,
              lines.bytes(),
              text,
              result -> text.utf8(),
              UnaryOperator.identity()));
      converted.add(lines.lineCount());
      return true;
    }
    return false;
  }

  private Converted convert(Row.Message row) {
    Dialect dialect = reader.dialectOf(row.about());
    byte[] keys = row.keys();
    boolean expectsBareKeys = kind != Kind.TEXT_TO_KEYS && reader.spec().isBare();
    Result result = expectsBareKeys ? ForeignFormat.misleading(dialect, keys) : null;
    result = result == null ? convert.apply(dialect, keys) : result;
    UnaryOperator<Rejection> locate =
        fault -> row.format().locate(row.source(), row.envelope(), fault);
    if (result instanceof Rejection rejection) {
      Optional<ForeignFormat> foreign = expectsBareKeys ? ForeignFormat.of(keys) : Optional.empty();
      Rejection explained =
          foreign.isPresent()
              ? new Rejection(rejection.code(), foreign.get().advice())
              : source.explain(rejection, keys);
      result = locate.apply(explained);
    }
    return new Converted(
        row.place(),
        row.about(),
        keys,
        result,
        printed ->
            printed instanceof Text text
                ? row.envelope().seal(text.utf8())
                : row.format().withError(row.source(), row.place().line(), (Rejection) printed),
        locate);
  }

  private static Converted refuse(Row.Fault row) {
    Format format = row.format();
    return new Converted(
        row.place(),
        row.about(),
        new byte[0],
        row.rejection(),
        printed ->
            format == null
                ? null
                : format.withError(row.source(), row.place().line(), (Rejection) printed),
        UnaryOperator.identity());
  }
}
