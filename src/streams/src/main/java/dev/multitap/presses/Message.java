package dev.multitap.presses;

import dev.multitap.keypad.Dialect;
import dev.multitap.keypad.Result;
import dev.multitap.text.Time;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A message of presses.
 *
 * @param presses those that count, in the order of their times. There is at least one
 * @param phoneTimes for each, the milliseconds since the first, less those for which keys were down
 * @param repeats the other reports of them
 * @param named the dialect's name as its presses gave it
 * @param keys the presses as the dialect writes them, or why they are refused
 * @param isClosed whether more than silence ends it
 */
public record Message(
    String sender,
    List<Event> presses,
    long[] phoneTimes,
    List<Event> repeats,
    @Nullable String named,
    @Nullable Dialect dialect,
    Result keys,
    boolean isClosed) {

  public Origin origin() {
    return presses.get(0).origin();
  }

  /** The time of its first press, unless that has none or only part of one. */
  public @Nullable Long millis() {
    Time time = presses.get(0).time();
    return time.isPartial() ? null : time.millis();
  }
}
