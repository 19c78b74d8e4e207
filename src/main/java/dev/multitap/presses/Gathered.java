package dev.multitap.presses;

import dev.multitap.keypad.Dialect;
import dev.multitap.keypad.Result;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A message that has ended.
 *
 * @param origin that of its earliest press
 * @param millis the time of that press, unless it has none or only part of one
 * @param named the dialect's name as its presses gave it
 * @param keys the presses as the dialect writes them, or why they are refused
 * @param log gives the presses for {@link PressLog#rewrite}
 * @param sequences those of the events that it was made of, in the order in which they came
 * @param regrouped whether it shared an open message with other presses, which proved to be another
 *     message
 */
public record Gathered(
    String session,
    byte[] origin,
    @Nullable Long millis,
    @Nullable String named,
    @Nullable Dialect dialect,
    Result keys,
    Supplier<byte[]> log,
    int[] sequences,
    boolean regrouped) {}
