package dev.multitap.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.multitap.envelope.LinePattern;
import dev.multitap.keypad.Dialects;
import dev.multitap.keypad.ErrorCode;
import dev.multitap.keypad.Rejection;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** What holds for any bytes in any format. Both a property test and Jazzer call it. */
public final class ReaderInvariants {
  /** The formats that each of the fuzzer's targets tries. */
  static final Map<String, List<String>> TARGETS =
      Map.of(
          "csv", List.of("csv"),
          "json", List.of("json"),
          "lines", List.of("lines", "pattern", "asterisk", "freeswitch", "multimon", "evtest"));

  private static final LinePattern PATTERN =
      new LinePattern("(?P<time>\\S*) (?P<sender>\\w*) (?P<keys>.*);", FileSpec.MAX_ROW_BYTES);
  private static final Rejection REJECTION = new Rejection(ErrorCode.BAD_SYNTAX, "A, \"b\".");
  private static final ObjectMapper JSON = new ObjectMapper();

  private ReaderInvariants() {}

  public static void fuzzerTestOneInput(byte[] file) throws IOException {
    List<String> formats = TARGETS.getOrDefault(System.getProperty("target"), List.of());
    check(formats.get(file.length % formats.size()), file);
  }

  /** A file gives rows or an IOException, and the same however a pipe cuts it up. */
  static void check(String format, byte[] file) throws IOException {
    boolean byPattern = format.equals("pattern");
    ReadSettings reader =
        Logs.reader(
            byPattern ? "lines" : format,
            byPattern ? PATTERN : null,
            file.length % 5 == 0 ? null : "text");
    List<Row> whole;
    try {
      whole = Logs.rows(reader, file, Integer.MAX_VALUE);
    } catch (IOException refusal) {
      assertThat(refusal).hasMessageStartingWith("log");
      return;
    }
    assertThat(describe(Logs.rows(reader, file, 3))).isEqualTo(describe(whole));
    for (Row row : whole) {
      if (row instanceof Row.Message message) {
        message.envelope().withText("=\"".getBytes(UTF_8));
        assertThat(
                message.format().locate(message.source(), message.envelope(), REJECTION).column())
            .isPositive();
        Dialects.builtIn().get("key-log").decode(file.length < 200 ? file : message.keys());
      } else if (row instanceof Row.Fault fault && fault.format() != null) {
        byte[] printed =
            fault.format().withError(fault.source(), fault.place().line(), fault.rejection());
        if (printed != null && format.equals("json")) {
          assertThat(JSON.readTree(new String(printed, UTF_8)).has("error")).isTrue();
        }
      }
    }
  }

  private static List<String> describe(List<Row> rows) {
    return rows.stream().map(ReaderInvariants::describe).toList();
  }

  /** How much of an overlong line is kept may vary. */
  private static String describe(Row row) {
    if (row instanceof Row.Message message) {
      boolean overlong = message.keys().length > Logs.MAX_MESSAGE_BYTES;
      return message.place() + (overlong ? "" : new String(message.keys(), ISO_8859_1));
    }
    return row instanceof Row.Fault fault
        ? fault.place() + fault.rejection().message()
        : row.getClass().getName();
  }
}
