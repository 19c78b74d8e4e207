package dev.multitap.writing;

import static java.util.Objects.requireNonNullElse;

import dev.multitap.writing.Time.Form;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A way of writing times that the user has named: a unit, or a {@link DateTimeFormatter} pattern.
 */
@FunctionalInterface
public interface TimeFormat {
  /** Returns null if the text is no time in this format. */
  @Nullable Time parse(String text);

  /**
   * The format with this unit or pattern.
   *
   * @throws IllegalArgumentException if it is neither
   */
  static TimeFormat of(String description) {
    Integer powerOfTen =
        Map.of("seconds", 3, "milliseconds", 0, "microseconds", -3, "nanoseconds", -6)
            .get(description);
    return powerOfTen == null ? ofPattern(description) : text -> inUnit(text, powerOfTen);
  }

  private static @Nullable Time inUnit(String text, int powerOfTen) {
    BigDecimal number = Time.number(text);
    if (number == null || number.movePointRight(powerOfTen).compareTo(Time.MAX_MILLIS) >= 0) {
      return null;
    }
    long precision = powerOfTen > 0 && number.scale() == 0 ? Time.SECOND : 0;
    return new Time(number.movePointRight(powerOfTen).longValue(), precision, Form.CERTAIN);
  }

  private static TimeFormat ofPattern(String pattern) {
    if (pattern.contains("%")) {
      throw new IllegalArgumentException("strftime patterns are not supported");
    }
    // Syslog pads a day with a space, so a run of spaces counts as one.
    Pattern spaces = Pattern.compile("\\h+");
    DateTimeFormatter formatter =
        new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .appendPattern(spaces.matcher(pattern).replaceAll(" "))
            .parseDefaulting(ChronoField.ERA, 1)
            .toFormatter(Locale.ENGLISH)
            .withResolverStyle(ResolverStyle.STRICT);
    long precision = precisionOf(pattern.replaceAll("'[^']*'|\\[[^]]*]", ""));
    return text -> {
      try {
        return resolve(formatter.parse(spaces.matcher(text).replaceAll(" ")), precision);
      } catch (DateTimeException mismatch) {
        return null;
      }
    };
  }

  private static long precisionOf(String letters) {
    if (letters.contains("S")) {
      return 0;
    }
    return letters.contains("s") ? Time.SECOND : letters.contains("m") ? Time.MINUTE : Time.DAY;
  }

  private static @Nullable Time resolve(TemporalAccessor parsed, long precision) {
    LocalDate date = parsed.query(TemporalQueries.localDate());
    LocalTime time = parsed.query(TemporalQueries.localTime());
    if (time == null && (date == null || precision < Time.DAY)) {
      return null;
    }
    MonthDay day =
        parsed.isSupported(ChronoField.DAY_OF_MONTH) ? MonthDay.from(parsed) : MonthDay.of(1, 1);
    int anyLeapYear = 2000;
    ZonedDateTime moment =
        ZonedDateTime.of(
            requireNonNullElse(date, day.atYear(anyLeapYear)),
            requireNonNullElse(time, LocalTime.MIDNIGHT),
            requireNonNullElse(parsed.query(TemporalQueries.zone()), ZoneOffset.UTC));
    // A year of five digits or more is a slip, and may not fit a long.
    return Math.abs(moment.getYear()) > 9999
        ? null
        : new Time(
            moment.toInstant().toEpochMilli(),
            moment.getNano() == 0 ? precision : 0,
            date == null ? Form.UNDATED : Form.CERTAIN);
  }
}
