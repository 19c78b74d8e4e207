package dev.multitap.logs;

import dev.multitap.text.Time;
import java.io.IOException;

/** What the times of a log's presses show together, which no one of them shows alone. */
final class PressClock {
  private long latest = Long.MIN_VALUE;
  private long precision = Long.MAX_VALUE;
  private boolean sawDecimal;
  private boolean sawWhole;

  /** Takes in the next press's time, and returns it in the unit of the others. */
  Time read(Time written, Row.Place place) throws IOException {
    sawDecimal |= written.form() == Time.Form.DECIMAL;
    Time time = sawDecimal ? written.amongDecimals() : written;
    sawWhole |= time.form() == Time.Form.WHOLE && time.millis() != 0;
    if (sawDecimal && sawWhole) {
      throw new IOException(
          place
              + ": some times are whole numbers and some have fractions, so their unit is unclear;"
              + " give --time-format seconds or --time-format milliseconds.");
    }
    latest = Math.max(latest, time.millis());
    // Many writers leave out a fraction of zero, so the finest time shows the clock's step.
    precision = Math.min(precision, time.precision());
    return time;
  }

  boolean hasTimes() {
    return latest != Long.MIN_VALUE;
  }

  /** The latest time so far, or 0 if there has been none. */
  long latest() {
    return hasTimes() ? latest : 0;
  }

  /** As {@link dev.multitap.keypad.Presses#keys} takes it. */
  long precision() {
    return hasTimes() ? precision : 1;
  }
}
