package dev.multitap.batch;

import dev.multitap.envelope.Envelope;
import dev.multitap.envelope.ForeignFormat;
import dev.multitap.envelope.Labels;
import dev.multitap.envelope.Role;
import dev.multitap.files.Batch;
import dev.multitap.files.Block;
import dev.multitap.files.LogReader;
import dev.multitap.files.Row;
import dev.multitap.keypad.Dialect;
import dev.multitap.keypad.Rejection;
import dev.multitap.keypad.Result;
import dev.multitap.keypad.Text;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Runs the messages of a batch through a dialect, for {@code decode} and {@code encode}. */
public record Conversion(
    Source source, LogReader reader, Kind kind, BiFunction<Dialect, byte[], Result> function) {

  /** What goes in and what comes out. */
  public enum Kind {
    /** Keys, each printed as its text and no more. Many lines can then be decoded in one call. */
    KEYS_TO_TEXT,
    /** Keys, each printed as the printer likes. */
    KEYS_TO_REPORT,
    TEXT_TO_KEYS
  }

  /**
   * The texts of a block of bare keys, or null unless each line has one. A dialect reads many lines
   * as it reads each, except that it skips those with no keys.
   */
  public @Nullable Converted convertAtOnce(Batch batch) {
    Dialect dialect = reader.usualDialect();
    if (kind == Kind.KEYS_TO_TEXT
        && reader.spec().isBare()
        && !dialect.infers()
        && batch instanceof Batch.Lines lines
        && lines.lines() instanceof Block block
        && dialect.decode(block.bytes()) instanceof Text text
        && text.matches().isEmpty()
        && countLines(text.utf8()) == block.size()) {
      Envelope.Opened keys = new Envelope.Opened(Role.KEYS, block.bytes(), Labels.NONE);
      return new Converted(
          new Row.Message(
              block.get(0).place(),
              block.bytes(),
              (value, headers) -> keys,
              keys,
              Row.About.NOTHING),
          text);
    }
    return null;
  }

  public Converted convert(Row.OfKeys row) {
    return row instanceof Row.Message message
        ? convert(message)
        : new Converted(row, ((Row.Fault) row).rejection());
  }

  private Converted convert(Row.Message row) {
    Dialect dialect = reader.dialectOf(row.about());
    byte[] keys = row.keys();
    boolean isBare = kind != Kind.TEXT_TO_KEYS && reader.spec().isBare();
    Result result =
        isBare
            ? ForeignFormat.decodeBare(dialect, keys, function, true)
            : function.apply(dialect, keys);
    Converted converted = new Converted(row, result);
    return result instanceof Rejection rejection
        ? converted.with(
            converted.locate(
                isBare && ForeignFormat.of(keys).isPresent()
                    ? rejection
                    : source.explain(rejection, keys)))
        : converted;
  }

  private static int countLines(byte[] text) {
    int lines = 1;
    for (byte character : text) {
      lines += character == '\n' ? 1 : 0;
    }
    return lines;
  }
}
