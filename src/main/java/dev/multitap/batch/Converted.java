package dev.multitap.batch;

import dev.multitap.files.Place;
import dev.multitap.files.Row;
import dev.multitap.keypad.Rejection;
import dev.multitap.keypad.Result;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One row with its result.
 *
 * @param keys what was converted, which is empty if the row itself was at fault
 * @param inRow gives the row with a result, or null if there is nothing to print
 * @param locate places a fault of the keys within the row
 */
public record Converted(
    Place place,
    Row.About about,
    byte[] keys,
    Result result,
    InRow inRow,
    UnaryOperator<Rejection> locate) {
  @FunctionalInterface
  public interface InRow {
    byte @Nullable [] with(Result result);
  }

  public Converted with(Result other) {
    return new Converted(place, about, keys, other, inRow, locate);
  }
}
