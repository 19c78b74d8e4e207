package dev.multitap.files;

import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Some rows in their order. They are parsed only when asked for, and on any thread.
 *
 * @param bareLines the same rows in one piece, if they are lines of bare keys
 */
public record Batch(Supplier<List<Row>> rows, @Nullable Block bareLines) {
  public static Batch of(List<Row> rows) {
    return new Batch(() -> rows, null);
  }
}
