package dev.multitap.keypad;

import org.jspecify.annotations.Nullable;

/** The one rule by which timed presses form groups, for {@link Presses} and for {@link KeyLog}. */
enum Timeout {
  CONTINUES_GROUP,
  STARTS_GROUP,
  /** The clock is too coarse to tell, and the text depends on it. */
  UNCLEAR;

  static final Rejection TOO_COARSE =
      new Rejection(
          ErrorCode.AMBIGUOUS_PRESSES,
          "The times are too coarse to tell a pause from a second press; log milliseconds, or read"
              + " the presses with the dialect run-together, which infers the pauses.");

  /**
   * Whether a press continues the last one's group. A null key is a literal.
   *
   * @param gapMillis the time since the last press
   * @param precisionMillis the clock's step, such as 1000 for whole seconds, or 0 if it is exact
   */
  static Timeout of(
      Definition dialect,
      @Nullable Key last,
      @Nullable Key key,
      long gapMillis,
      long precisionMillis) {
    if (key == null || !key.equals(last) || dialect.notation().hasOnePressEach()) {
      return STARTS_GROUP;
    }
    long overdue = gapMillis - dialect.timeoutMillis();
    if (Math.abs(overdue) < precisionMillis && key.cycle(Definition.Mode.UPPER).length > 1) {
      return UNCLEAR;
    }
    return overdue <= 0 ? CONTINUES_GROUP : STARTS_GROUP;
  }
}
