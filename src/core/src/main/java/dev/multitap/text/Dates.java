package dev.multitap.text;

import static java.util.Objects.requireNonNullElse;

import dev.multitap.text.Time.Form;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The dates and times of day that can mean only one thing. */
final class Dates {
  private static final String CLOCK =
      "(?<hour>\\d\\d?):(?<minute>\\d\\d)(?::(?<second>\\d\\d)(?:[.,](?<fraction>\\d{1,9}))?)?"
          + "(?: ?(?<half>[AP])M)?";
  private static final String ZONE =
      " ?(?:(?:UTC|GMT)?(?<offset>[+-]\\d\\d(?::?\\d\\d){0,2})|(?<utc>Z|UTC|GMT))?(?:\\[[\\w/+-]+])?";
  private static final String REST = "(?:(?:[T:]|,? )" + CLOCK + ZONE + ")?";
  private static final String WEEKDAY = "(?:(?:MON|TUE|WED|THU|FRI|SAT|SUN)[A-Z]{0,6},? )?";
  private static final String YEAR = "(?<year>\\d{4})";
  private static final String MONTH = "(?<month>\\d\\d?)";
  private static final String NAME = "(?<month>[A-Z]{3,9})\\.?";
  private static final String DAY = "(?<day>\\d\\d?)";

  /** Every shape has every group. One that stands before {0} never matches anything. */
  private static final List<Pattern> SHAPES =
      Stream.of(
              YEAR + "[-/.]" + MONTH + "[-/.]" + DAY + REST,
              DAY + "\\. ?" + MONTH + "\\. ?" + YEAR + REST,
              WEEKDAY + DAY + "[ /-]" + NAME + "[ /-]" + YEAR + REST,
              WEEKDAY + NAME + " " + DAY + ",? " + YEAR + REST,
              WEEKDAY + NAME + " " + DAY + " " + CLOCK + ZONE + "(?: " + YEAR + ")?",
              // Without its seconds, a time of day could be minutes and seconds.
              "(?:" + YEAR + MONTH + DAY + "){0}(?=\\d+:\\d+:)" + CLOCK + ZONE)
          .map(shape -> Pattern.compile(shape, Pattern.CASE_INSENSITIVE))
          .toList();

  private Dates() {}

  /** The zone is that of a text which names none. */
  static @Nullable Time parse(String text, ZoneId zone) {
    for (Pattern shape : SHAPES) {
      Matcher parts = shape.matcher(text);
      if (parts.matches()) {
        try {
          return resolve(parts, zone);
        } catch (DateTimeException noSuchDay) {
          return null;
        }
      }
    }
    return null;
  }

  private static Time resolve(Matcher parts, ZoneId usual) {
    String fraction = parts.group("fraction");
    LocalDateTime local =
        LocalDateTime.of(
            number(parts, "year", Time.LEAP_YEAR),
            month(requireNonNullElse(parts.group("month"), "1")),
            number(parts, "day", 1),
            hour(number(parts, "hour", 0), parts.group("half")),
            number(parts, "minute", 0),
            number(parts, "second", 0),
            fraction == null ? 0 : Integer.parseInt(fraction + "00000000", 0, 9, 10));
    long step = has(parts, "second") ? Time.SECOND : has(parts, "minute") ? Time.MINUTE : Time.DAY;
    ZoneId zone =
        has(parts, "offset")
            ? ZoneOffset.of(parts.group("offset"))
            : has(parts, "utc") ? ZoneOffset.UTC : usual;
    Form form = has(parts, "year") ? Form.CERTAIN : has(parts, "day") ? Form.NO_YEAR : Form.NO_DAY;
    return Time.of(local, zone, fraction == null ? step : 0, form);
  }

  private static int month(String written) {
    if (StringUtils.isNumeric(written)) {
      return Integer.parseInt(written);
    }
    return Stream.of(Month.values())
        .filter(month -> month.name().startsWith(written.toUpperCase(Locale.ROOT)))
        .findFirst()
        .orElseThrow(() -> new DateTimeException(written))
        .getValue();
  }

  private static int hour(int written, @Nullable String half) {
    return half == null
        ? written
        : ChronoField.CLOCK_HOUR_OF_AMPM.checkValidIntValue(written) % 12
            + (half.equalsIgnoreCase("P") ? 12 : 0);
  }

  private static boolean has(Matcher parts, String group) {
    return parts.start(group) >= 0;
  }

  private static int number(Matcher parts, String group, int otherwise) {
    String digits = parts.group(group);
    return digits == null ? otherwise : Integer.parseInt(digits);
  }
}
