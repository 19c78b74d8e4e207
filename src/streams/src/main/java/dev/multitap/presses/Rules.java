package dev.multitap.presses;

import dev.multitap.rules.DialectChoice;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What one {@link Gatherer} goes by. Not safe to share between threads. */
public final class Rules {
  /** As many as fit a heap of 256 MB. */
  public static final int USUAL_MAX_OPEN = 150_000;

  static final int MAX_PRESSES = 32_768;

  /** The average size that each open message is allowed when {@code maxOpen} of them are open. */
  private static final long BYTES_EACH = 360;

  private static final int MAX_REMEMBERED = 1000;

  final Timing timing;
  final int maxOpen;
  final int maxMessageBytes;
  final boolean awaitsStragglers;
  private final Supplier<DialectChoice> dialects;
  private final Map<@Nullable String, DialectRules> byName = new HashMap<>();
  private @Nullable DialectChoice choice;
  private long shortestIdleMillis = Long.MAX_VALUE;

  /**
   * Takes the settings.
   *
   * @param dialects gives the dialects as they are now
   * @param maxOpen how many senders may have open messages at once
   * @param maxMessageBytes how much one of them may hold
   * @param awaitsStragglers whether a closed message waits for presses that its end has overtaken
   */
  public Rules(
      Timing timing,
      Supplier<DialectChoice> dialects,
      int maxOpen,
      int maxMessageBytes,
      boolean awaitsStragglers) {
    this.timing = timing;
    this.dialects = dialects;
    this.maxOpen = maxOpen;
    this.maxMessageBytes = maxMessageBytes;
    this.awaitsStragglers = awaitsStragglers;
  }

  /** Even a gatherer for few messages has room for one of the longest. */
  long maxOpenBytes() {
    return Math.max(maxOpen * BYTES_EACH, 1 << 20);
  }

  /** The rules of the dialect with this name, or of the default dialect if the name is null. */
  DialectRules of(@Nullable String name) {
    DialectChoice current = dialects.get();
    if (current != choice || byName.size() > MAX_REMEMBERED) {
      choice = current;
      byName.clear();
    }
    DialectRules known = byName.get(name);
    if (known == null) {
      known = new DialectRules(current.choose(name), timing);
      byName.put(name, known);
      shortestIdleMillis = Math.min(shortestIdleMillis, known.idleMillis);
    }
    return known;
  }

  /** Of all the dialects that have been asked for. */
  long shortestIdleMillis() {
    return shortestIdleMillis;
  }
}
