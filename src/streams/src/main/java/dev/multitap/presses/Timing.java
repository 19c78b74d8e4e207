package dev.multitap.presses;

import dev.multitap.keypad.Dialect;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What the user has said of the times of presses. A duration is null unless it was given.
 *
 * @param idle the silence that ends a message
 * @param debounce a key that comes within this of its last report counts once
 * @param anyTempo whether {@code auto} is to find the groups by their rhythm, as in a recording
 */
public record Timing(@Nullable Duration idle, @Nullable Duration debounce, boolean anyTempo) {
  public static final Timing USUAL = new Timing(null, null);

  /** No finger or tone presses a key twice within this. */
  static final long QUICKEST_MILLIS = 60;

  private static final Duration USUAL_IDLE = Duration.ofSeconds(30);

  public Timing(@Nullable Duration idle, @Nullable Duration debounce) {
    this(idle, debounce, false);
  }

  public Timing atAnyTempo() {
    return new Timing(idle, debounce, true);
  }

  public Duration idleOf(@Nullable Dialect dialect) {
    return idle != null ? idle : dialect == null ? USUAL_IDLE : dialect.idle().orElse(USUAL_IDLE);
  }

  long debounceMillis() {
    return debounce == null ? 0 : debounce.toMillis();
  }

  /** The reports of one press lie no further apart than this. */
  long repeatMillis() {
    return Math.max(QUICKEST_MILLIS, debounceMillis());
  }

  /** Whether the same key, so long after its last report, is taken to be that report again. */
  boolean bounces(long gapMillis) {
    return debounceMillis() > 0 && gapMillis <= debounceMillis();
  }
}
