package dev.multitap.presses;

import dev.multitap.text.Time;

/**
 * Step 1: makes one sender's times comparable. It fills in what a time leaves out, such as the year
 * in {@code Mar 3 10:00}, from the sender's last event. After it, a time is a number of
 * milliseconds that can be compared with any other of that sender, and a precision.
 */
final class SenderClock {
  /**
   * Set once a time has had a fraction, such as 1.5. Whole numbers then count as seconds too,
   * because a spreadsheet saves 2.0 as 2.
   */
  boolean countsSeconds;

  /**
   * Set once a time has been finer than a second. All times then count as exact, because writers
   * leave out a fraction that is zero.
   */
  boolean isExact;

  /** Whether there has been an event, and so {@link #latest} means something. */
  boolean hasStarted;

  /** The time of the event that came last. */
  long latest;

  /** Whether a time shows something new about this clock, so that earlier ones must be revised. */
  boolean changesForm(Time time) {
    return (time.form() == Time.Form.DECIMAL && !countsSeconds)
        || (time.precision() == 0 && !isExact);
  }

  /** Takes the time of an event that has been placed, or is about to be. */
  void learn(Time time) {
    countsSeconds |= time.form() == Time.Form.DECIMAL;
    isExact |= time.precision() == 0;
  }

  /** An event with its time as this clock is now known to count. */
  Event revised(Event event) {
    return at(event, revised(event.time()));
  }

  /** An event with a comparable time. One that has no time takes that of the event before it. */
  Event placed(Event event) {
    Time time = revised(event.time());
    long millis = hasStarted ? time.nearestTo(latest) : time.millis();
    if (event instanceof Event.End && event.isTimed() && !event.isExact() && hasStarted) {
      // A hang-up that is stamped in whole seconds comes after the presses of that second.
      millis = Math.max(millis, Math.min(latest, millis + event.time().precision() - 1));
    }
    return at(
        event, millis == time.millis() ? time : new Time(millis, time.precision(), time.form()));
  }

  /** Takes an event that has been placed. */
  void advanceTo(Event event) {
    hasStarted = true;
    latest = event.millis();
  }

  private Time revised(Time written) {
    Time time = countsSeconds ? written.amongDecimals() : written;
    return isExact && time.precision() > 0 && time.form() != Time.Form.UNKNOWN
        ? new Time(time.millis(), 0, time.form())
        : time;
  }

  private static Event at(Event event, Time time) {
    return time.equals(event.time()) ? event : event.with(time, event.origin());
  }
}
