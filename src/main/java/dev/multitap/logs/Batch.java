package dev.multitap.logs;

import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Some rows in their order. They may be parsed only when asked for, and on any thread. */
public final class Batch {
  private final Supplier<List<? extends Row>> rows;
  private final @Nullable Block bareLines;

  Batch(Supplier<List<? extends Row>> rows, @Nullable Block bareLines) {
    this.rows = rows;
    this.bareLines = bareLines;
  }

  static Batch of(List<Row> rows) {
    return new Batch(() -> rows, null);
  }

  public List<? extends Row> rows() {
    return rows.get();
  }

  /** The same rows in one piece, if they are lines of bare keys. */
  public @Nullable Block bareLines() {
    return bareLines;
  }
}
