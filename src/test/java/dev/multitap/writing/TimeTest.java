package dev.multitap.writing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.multitap.writing.Time.Form;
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
          MMM d HH:mm:ss          | Jan  2 00:00:01                | 946771201000  | 1000     | UNDATED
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
                        | 1709460001000000
                        | 1709460001000.0
                        | 1.70946E+12
                        | -5
          d/M/yyyy      | 30/2/2024
          d/M/yyyy h:mm | 3/3/2024 10:00
          """)
  void guessesNothing(String format, String text) {
    assertThat(parse(format, text)).isNull();
  }

  private static Time parse(String format, String text) {
    return format == null ? Time.parse(text) : TimeFormat.of(format).parse(text);
  }
}
