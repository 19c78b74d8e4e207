package dev.multitap.batch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.multitap.envelope.ForeignFormat;
import dev.multitap.files.Block;
import dev.multitap.files.ReadSettings;
import dev.multitap.files.Row;
import dev.multitap.keypad.Dialect;
import dev.multitap.keypad.Rejection;
import dev.multitap.keypad.Result;
import dev.multitap.keypad.Text;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Runs the messages of a batch through a dialect, for {@code decode} and {@code encode}.
 *
 * @param top how many readings to give of a text that is inferred
 */
public record Conversion(ReadSettings settings, Encoding encoding, Kind kind, int top) {

  /** What goes in and what comes out. */
  public enum Kind {
    /** Keys, each printed as its text and no more. Many lines can then be decoded in one call. */
    KEYS_TO_TEXT,
    KEYS_TO_JSON,
    KEYS_IN_EACH_DIALECT,
    TEXT_TO_KEYS
  }

  /**
   * The texts of a block of bare keys, or null unless each line has one. A dialect reads many lines
   * as it reads each, except that it skips those with no keys.
   */
  public byte @Nullable [] decodeAtOnce(Block block) {
    Dialect dialect = settings.usualDialect();
    return kind == Kind.KEYS_TO_TEXT
            && settings.spec().isBare()
            && !dialect.infers()
            && dialect.decode(block.bytes()) instanceof Text text
            && text.matches().isEmpty()
            && countLines(text.utf8()) == block.size()
        ? text.utf8()
        : null;
  }

  public Converted convert(Row.OfKeys row) {
    Dialect dialect = settings.dialectOf(row.about());
    if (!(row instanceof Row.Message message)) {
      return new Converted(row, dialect, ((Row.Fault) row).rejection(), Map.of());
    }
    byte[] keys = message.keys();
    Map<String, Result> inEach =
        kind == Kind.KEYS_IN_EACH_DIALECT
            ? settings.choice().dialects().decodeInEach(keys)
            : Map.of();
    BiFunction<Dialect, byte[], Result> function =
        switch (kind) {
          case KEYS_TO_TEXT, KEYS_TO_JSON -> (chosen, bytes) -> chosen.decode(bytes, top);
          case KEYS_IN_EACH_DIALECT -> (chosen, bytes) -> inEach.values().iterator().next();
          case TEXT_TO_KEYS -> Dialect::encode;
        };
    boolean isBare = kind != Kind.TEXT_TO_KEYS && settings.spec().isBare();
    Result result =
        isBare
            ? ForeignFormat.decodeBare(dialect, keys, function, true)
            : function.apply(dialect, keys);
    if (result instanceof Rejection fault) {
      boolean isExplained = isBare && ForeignFormat.of(keys).isPresent();
      result = message.locate(isExplained ? fault : encoding.explain(fault, keys));
    }
    return new Converted(row, dialect, result, inEach);
  }

  /** A String is searched several times as fast as a loop can read its bytes. */
  private static int countLines(byte[] utf8) {
    String text = new String(utf8, ISO_8859_1);
    int lines = 1;
    for (int at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) {
      lines++;
    }
    return lines;
  }
}
