package dev.multitap.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.multitap.text.Time.Form;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimeTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
                                  | 999999999                      | 999999999     | 0        | WHOLE
                                  | 1709460001                     | 1709460001000 | 1000     | CERTAIN
                                  | 4000000001                     | 4000000001    | 0        | WHOLE
                                  | 0,25                           | 250           | 0        | DECIMAL
                                  | 2024-03-03                     | 1709424000000 | 86400000 | CERTAIN
                                  | 2024-03-03 10:00 UTC           | 1709460000000 | 60000    | CERTAIN
                                  | 2024-03-03T15:30:01.5+0530     | 1709460001500 | 0        | CERTAIN
          nanoseconds             | 1709460001500000000            | 1709460001500 | 0        | CERTAIN
          M/d/yyyy h:mm:ss a      | 3/3/2024 10:00:01 am           | 1709460001000 | 1000     | CERTAIN
          d.M.yyyy H:mm:ss.SSS VV | 3.3.2024 11:00:01.000 Europe/Rome | 1709460001000 | 0     | CERTAIN
          MMM d HH:mm:ss          | Jan  2 00:00:01                | 946771201000  | 1000     | NO_YEAR
                                  | 2024/03/13 10:00               | 1710324000000 | 60000    | CERTAIN
                                  | 13 Mar 2024 10:00:00           | 1710324000000 | 1000     | CERTAIN
                                  | Wed, 13 march 2024 11:00:00 +0100 | 1710324000000 | 1000  | CERTAIN
                                  | 13/Mar/2024:10:00:00 +0000     | 1710324000000 | 1000     | CERTAIN
                                  | Mar 13, 2024, 10:00 PM         | 1710367200000 | 60000    | CERTAIN
                                  | Wed Mar 13 10:00:00 UTC 2024   | 1710324000000 | 1000     | CERTAIN
                                  | 13.3.2024 10:00                | 1710324000000 | 60000    | CERTAIN
                                  | 2024-03-13t11:00+01:00[Europe/Rome] | 1710324000000 | 60000 | CERTAIN
                                  | Jan  2 00:00:01.5              | 946771201500  | 0        | NO_YEAR
                                  | 00:00:06.764                   | 946684806764  | 0        | NO_DAY
          """)
  void reads(String format, String text, long millis, long precision, Form form) {
    assertThat(parse(format, text)).isEqualTo(new Time(millis, precision, form));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
                        | 03/04/2024
                        | 2024-02-30 10:00:00
                        | 170946000100000
                        | 1709460001000.0
                        | 1.70946E+12
                        | -5
                        | 12:58
                        | 3 Mai 2024
                        | 2024-03-03 13:00 PM
                        | 2024-03-03 10:00 CET
          d/M/yyyy      | 30/2/2024
          d/M/yyyy h:mm | 3/3/2024 10:00
          """)
  void guessesNothing(String format, String text) {
    assertThat(parse(format, text)).isNull();
  }

  @ParameterizedTest
  @CsvSource({
    "23:59:59.800, 00:00:00.100",
    "Dec 31 23:59:59.800, Jan 1 00:00:00.100",
    "Feb 28 23:59:59.800, Mar 1 00:00:00.100",
    "Feb 28 23:59:59.800, Feb 29 00:00:00.100",
    "Feb 29 23:59:59.800, Mar 1 00:00:00.100",
    "Mar 1 23:59:59.800, Mar 2 00:00:00.100",
    "2024-03-31 01:59:59.800, 2024-03-31 03:00:00.100",
    "2024-10-27 02:59:59.800, 2024-10-27 02:00:00.100"
  })
  void theGapAcrossAChangeOfTheCalendarIsTrue(String earlier, String later) {
    TimeFormat berlin = TimeFormat.USUAL.inZone("europe/berlin");
    long start = berlin.parse(earlier).millis();
    assertThat(berlin.parse(later).nearestTo(start) - start).isEqualTo(300);
  }

  @ParameterizedTest
  @CsvSource({"1500ms, 1500", "30S, 30000", "5 m, 300000", "2h, 7200000", "1d, 86400000"})
  void readsALength(String text, long millis) {
    assertThat(Durations.positive(text)).hasMillis(millis);
  }

  private static Time parse(String format, String text) {
    return (format == null ? TimeFormat.USUAL : TimeFormat.USUAL.writtenAs(format)).parse(text);
  }
}
