package dev.multitap.batch;

import dev.multitap.envelope.Format;
import dev.multitap.files.Place;
import dev.multitap.files.Row;
import dev.multitap.keypad.Dialect;
import dev.multitap.keypad.Rejection;
import dev.multitap.keypad.Result;
import dev.multitap.keypad.Text;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A message or a faulty row, with its result.
 *
 * @param asked the dialect that was to read it, which may have chosen another
 * @param inEachDialect every dialect's result by its name, best first, if that was asked for
 */
public record Converted(
    Row.OfKeys row, Dialect asked, Result result, Map<String, Result> inEachDialect) {
  public Place place() {
    return row.place();
  }

  public Row.About about() {
    return row.about();
  }

  /** What was converted, which is empty if the row itself was at fault. */
  public byte[] keys() {
    return row instanceof Row.Message message ? message.keys() : new byte[0];
  }

  public Converted with(Result other) {
    return new Converted(row, asked, other, inEachDialect);
  }

  /** The row with its result, or null if there is nothing to print. */
  public byte @Nullable [] printed() {
    if (row instanceof Row.Message message && result instanceof Text text) {
      return message.envelope().withText(text.utf8());
    }
    Format format =
        row instanceof Row.Message message ? message.format() : ((Row.Fault) row).format();
    return format == null
        ? null
        : format.withError(row.source(), place().line(), (Rejection) result);
  }
}
