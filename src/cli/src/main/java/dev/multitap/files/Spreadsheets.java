package dev.multitap.files;

import dev.multitap.keypad.ErrorCode;
import dev.multitap.keypad.Rejection;
import dev.multitap.text.Quotes;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a spreadsheet does to a cell that it takes for a number or a formula. */
public final class Spreadsheets {
  private static final Pattern ROUNDED = Pattern.compile("\\d(?:[.,]\\d++)?[Ee][+-]?\\d++");
  private static final Pattern WITH_POINT = Pattern.compile("\\d++[.,]0++");
  private static final Pattern THOUSANDS =
      Pattern.compile("[1-9]\\d{0,2}(?:[.,'\\u00A0\\u202F]\\d{3})++(?:[.,]00?)?");
  private static final Pattern TWO_KEYS = Pattern.compile("(\\d)(?!\\1)\\d");
  private static final Pattern DAY_NUMBER = Pattern.compile("[345]\\d{4}[.,]\\d{7,}");
  private static final String FORMULA_STARTS = "=+-@";

  private Spreadsheets() {}

  /**
   * Refuses keys that were saved as a number, such as {@code 4.4E+10} or {@code 44,333}, since the
   * punctuation would be read as gaps between letters.
   */
  static @Nullable Rejection checkKeys(String keys) {
    boolean number =
        keys.indexOf(' ') < 0
            && (ROUNDED.matcher(keys).matches()
                || WITH_POINT.matcher(keys).matches()
                || (THOUSANDS.matcher(keys).matches() && TWO_KEYS.matcher(keys).find()));
    return number
        ? new Rejection(
            ErrorCode.BAD_SYNTAX,
            "A spreadsheet seems to have turned the keys into the number "
                + Quotes.of(keys)
                + "; format the column as text, and enter or import them again.")
        : null;
  }

  /**
   * Turns {@code 4.0} back into {@code 4}. That is safe for a single key, which loses no digits.
   */
  static String press(String key) {
    return key.length() > 2 && WITH_POINT.matcher(key).matches() ? key.split("[.,]", 2)[0] : key;
  }

  /** Refuses a date that was saved as a count of days, which would pass for seconds. */
  static @Nullable Rejection checkTime(String time) {
    return time.length() > 5
            && !Character.isDigit(time.charAt(5))
            && DAY_NUMBER.matcher(time).matches()
        ? new Rejection(
            ErrorCode.BAD_SYNTAX,
            "The time "
                + Quotes.of(time)
                + " seems to be a spreadsheet's count of days; save it as an ISO date, or give"
                + " --time-format seconds.")
        : null;
  }

  /** An apostrophe in front keeps a text from running as a formula. */
  public static String asText(String text) {
    String start = text.stripLeading();
    return !start.isEmpty() && FORMULA_STARTS.indexOf(start.charAt(0)) >= 0 ? "'" + text : text;
  }
}
