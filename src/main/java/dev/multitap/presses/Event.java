package dev.multitap.presses;

import dev.multitap.keypad.Rejection;
import dev.multitap.text.Time;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a sender did: a press, an end, both, or something that could not be read.
 *
 * @param fault why it could not be read, in which case it may have been a press
 * @param dialect the name that it gives
 * @param fingerprint the same for events of the same bytes, or 0 if it has no time of its own
 */
public record Event(
    @Nullable String sender,
    @Nullable String key,
    boolean ends,
    @Nullable Rejection fault,
    @Nullable Time time,
    @Nullable String dialect,
    int fingerprint) {
  /** This event, known to be unusable. */
  public Event refused(Rejection reason) {
    return new Event(sender, null, false, reason, time, dialect, fingerprint);
  }

  /**
   * This event, with the time at which it arrived, which says nothing of whether it is a repeat.
   */
  public Event arrivedAt(long millis) {
    return new Event(sender, key, ends, fault, new Time(millis, 0, Time.Form.CERTAIN), dialect, 0);
  }
}
