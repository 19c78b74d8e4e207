package dev.multitap.presses;

import dev.multitap.keypad.Dialect;
import dev.multitap.keypad.Result;
import dev.multitap.text.Time;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A message of presses.
 *
 * @param presses those that count, in their order. There is at least one
 * @param phoneTimes for each press, the milliseconds since the first, not counting the time that
 *     keys were held down. The array may have unused slots at its end
 * @param bounces the reports of those presses that the debounce time has dropped
 * @param named the dialect's name as its presses gave it
 * @param keys the presses as the dialect writes them, or why they are refused
 * @param ending what ended it. It is {@code SILENCE} for one that is still open
 */
public record Message(
    String sender,
    List<Event.Press> presses,
    long[] phoneTimes,
    List<Event.Press> bounces,
    @Nullable String named,
    @Nullable Dialect dialect,
    Result keys,
    Ending ending) {
  public Origin origin() {
    return presses.get(0).origin();
  }

  /** The time of its first press, unless that has none or only part of one. */
  public @Nullable Long millis() {
    Time time = presses.get(0).time();
    return time.isPartial() ? null : time.millis();
  }

  /** Whether one of its presses lies at a line or an offset. */
  public boolean hasPressAt(long position) {
    return presses.stream().anyMatch(press -> press.origin().position() == position);
  }
}
