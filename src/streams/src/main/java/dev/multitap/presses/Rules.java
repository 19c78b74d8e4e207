package dev.multitap.presses;

import dev.multitap.envelope.DialectChoice;
import dev.multitap.keypad.Dialect;
import dev.multitap.keypad.Presses;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link Gatherer} goes by.
 *
 * @param dialects gives the dialects as they are now
 * @param maxOpen how many messages may be open at once
 * @param maxMessageBytes how much one of them may hold
 * @param awaitsStragglers whether a closed message waits for presses that its end has overtaken
 */
public record Rules(
    Timing timing,
    Supplier<DialectChoice> dialects,
    int maxOpen,
    int maxMessageBytes,
    boolean awaitsStragglers) {
  /** As many as fit a heap of 256 MB. */
  public static final int USUAL_MAX_OPEN = 150_000;

  static final int MAX_PRESSES = 32_768;

  /** What open messages may hold on average, when there are as many as may be. */
  private static final long BYTES_EACH = 360;

  /** Even a gatherer for few messages has room for one of the longest. */
  long maxOpenBytes() {
    return Math.max(maxOpen * BYTES_EACH, 1 << 20);
  }

  DialectChoice.Answer dialect(@Nullable String name) {
    return dialects.get().choose(name);
  }

  /** Whether so many presses fill a message. */
  static boolean isFull(@Nullable Dialect dialect, int presses) {
    return dialect != null && presses >= dialect.maxPresses().orElse(Integer.MAX_VALUE);
  }

  /** Whether a key sends its message, unless the press before it changes its meaning. */
  static boolean isSendKey(@Nullable Dialect dialect, String key) {
    if (dialect == null) {
      return false;
    }
    Presses alone = new Presses(dialect);
    alone.add(key, 0);
    return alone.isSent();
  }
}
