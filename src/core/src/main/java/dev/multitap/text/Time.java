package dev.multitap.text;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;

/**
 * A time as a log writes it.
 *
 * @param millis milliseconds since the epoch, or since whatever the log counts from
 * @param precision the clock's step in milliseconds, or 0 where it is finer than a second
 */
public record Time(long millis, long precision, Form form) {
  /** What the writing says about the unit and the origin. */
  public enum Form {
    /** A date, or a number whose unit is certain. */
    CERTAIN,
    /** A whole number, taken as milliseconds. Among decimals it would be seconds. */
    WHOLE,
    /** A number with a fraction, taken as seconds. */
    DECIMAL,
    /** A local time in the hour that comes twice when the clocks go back, taken as the first. */
    REPEATED_HOUR,
    /** A day with no year, placed in {@link #LEAP_YEAR}. */
    NO_YEAR,
    /** A time of day, placed on the first day of {@link #LEAP_YEAR}. */
    NO_DAY,
    /** No time at all. */
    UNKNOWN
  }

  /** For what has no time, on a clock that cannot be trusted. */
  public static final Time UNKNOWN = new Time(0, 1, Form.UNKNOWN);

  static final int LEAP_YEAR = 2000;
  static final long SECOND = 1000;
  static final long MINUTE = 60 * SECOND;
  static final long HOUR = 60 * MINUTE;
  static final long DAY = 24 * HOUR;
  static final long FIRST_EPOCH_SECOND = 1_000_000_000L;

  private static final long LEAP_DAY = LocalDate.of(LEAP_YEAR, 2, 29).toEpochDay();

  /** Three years. No log's dates are that near to 1970. */
  private static final long MAX_ELAPSED_MILLIS = 100_000_000_000L;

  /** Whether it lacks the year or the day, and so can only measure the gap to another. */
  public boolean isPartial() {
    return form == Form.NO_YEAR || form == Form.NO_DAY || form == Form.UNKNOWN;
  }

  /** Whether it counts from some start, as a stopwatch does, and not from the epoch. */
  public boolean isElapsed() {
    return form != Form.UNKNOWN && millis < MAX_ELAPSED_MILLIS;
  }

  /** This time among numbers that have fractions: a spreadsheet saves 2.0 as 2. */
  public Time amongDecimals() {
    return form == Form.WHOLE && millis < FIRST_EPOCH_SECOND
        ? new Time(millis * SECOND, 0, Form.DECIMAL)
        : this;
  }

  /** Of the moments that this writing can stand for, the one nearest to another. */
  public long nearestTo(long other) {
    return switch (form) {
      case CERTAIN, WHOLE, DECIMAL -> millis;
      case UNKNOWN -> other;
      case REPEATED_HOUR -> other - millis > HOUR / 2 ? millis + HOUR : millis;
      case NO_DAY -> shifted(other, DAY);
      // In most years, 1 March follows 28 February.
      case NO_YEAR ->
          Math.abs(millis / DAY - LEAP_DAY) == 1 && Math.abs(other / DAY - LEAP_DAY) <= 1
              ? millis + DAY * Long.signum((other - millis) / (DAY / 2))
              : shifted(other, 366 * DAY);
    };
  }

  private long shifted(long other, long period) {
    return millis + period * Math.floorDiv(other - millis + period / 2, period);
  }

  /** Places a date and a time, of which the date may lack its year or be missing. */
  static Time of(LocalDateTime local, ZoneId zone, long precision, Form form) {
    ZonedDateTime moment = local.atZone(form == Form.CERTAIN ? zone : ZoneOffset.UTC);
    boolean repeated = !moment.equals(moment.withLaterOffsetAtOverlap());
    return new Time(
        moment.toInstant().toEpochMilli(), precision, repeated ? Form.REPEATED_HOUR : form);
  }
}
