package dev.multitap.writing;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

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
    /** A time with no year, which can only measure the gap to another. */
    UNDATED
  }

  static final long SECOND = 1000;
  static final long MINUTE = 60 * SECOND;
  static final long DAY = 24 * 60 * MINUTE;

  private static final int MAX_LONG_DIGITS = 19;
  private static final long FIRST_EPOCH_SECOND = 1_000_000_000L;
  private static final long LAST_EPOCH_SECOND = 4_000_000_000L;

  /**
   * Three thousand years. A larger number is in a finer unit, which it would be a guess to name.
   */
  static final BigDecimal MAX_MILLIS = BigDecimal.TEN.pow(14);

  private static final Pattern NUMBER = Pattern.compile("\\d{1,19}(?:[.,]\\d{1,20})?");
  private static final Pattern ISO =
      Pattern.compile(
          "(\\d{4})-(\\d\\d)-(\\d\\d)"
              + "(?:[Tt ](\\d\\d?):(\\d\\d)(?::(\\d\\d)(?:[.,](\\d{1,9}))?)?"
              + " ?(?:[Zz]|UTC|GMT|([+-]\\d\\d(?::?\\d\\d)?))?)?");

  /** Reads an ISO date or a number. Returns null for anything else. */
  public static @Nullable Time parse(String text) {
    BigDecimal number = number(text);
    return number == null ? ofIso(text) : ofNumber(number);
  }

  /** This time in a log whose other numbers have fractions: a spreadsheet saves 2.0 as 2. */
  public Time amongDecimals() {
    return form == Form.WHOLE && millis < FIRST_EPOCH_SECOND
        ? new Time(millis * SECOND, 0, Form.DECIMAL)
        : this;
  }

  static @Nullable BigDecimal number(String text) {
    if (text.length() < MAX_LONG_DIGITS && StringUtils.isNumeric(text)) {
      return BigDecimal.valueOf(Long.parseLong(text));
    }
    return NUMBER.matcher(text).matches() ? new BigDecimal(text.replace(',', '.')) : null;
  }

  private static @Nullable Time ofNumber(BigDecimal number) {
    boolean decimal = number.scale() > 0;
    BigDecimal millis = decimal ? number.movePointRight(3) : number;
    if (millis.compareTo(MAX_MILLIS) >= 0) {
      return null;
    }
    long value = millis.longValue();
    if (decimal) {
      return new Time(value, 0, Form.DECIMAL);
    }
    return value >= FIRST_EPOCH_SECOND && value <= LAST_EPOCH_SECOND
        ? new Time(value * SECOND, SECOND, Form.CERTAIN)
        : new Time(value, 0, Form.WHOLE);
  }

  private static @Nullable Time ofIso(String text) {
    Matcher iso = ISO.matcher(text);
    if (!iso.matches()) {
      return null;
    }
    String fraction = iso.group(7);
    String zone = iso.group(8);
    try {
      long seconds =
          LocalDateTime.of(
                  part(iso, 1),
                  part(iso, 2),
                  part(iso, 3),
                  part(iso, 4),
                  part(iso, 5),
                  part(iso, 6))
              .toEpochSecond(zone == null ? ZoneOffset.UTC : ZoneOffset.of(zone));
      if (fraction != null) {
        int millis = Integer.parseInt(fraction + "00", 0, 3, 10);
        return new Time(seconds * SECOND + millis, 0, Form.CERTAIN);
      }
      long precision = iso.start(6) >= 0 ? SECOND : iso.start(5) >= 0 ? MINUTE : DAY;
      return new Time(seconds * SECOND, precision, Form.CERTAIN);
    } catch (DateTimeException noSuchDay) {
      return null;
    }
  }

  private static int part(Matcher iso, int group) {
    return iso.start(group) < 0 ? 0 : Integer.parseInt(iso.group(group));
  }
}
