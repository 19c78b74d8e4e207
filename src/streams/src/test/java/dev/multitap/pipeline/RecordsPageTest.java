package dev.multitap.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the table of wrapped records in {@code docs/records.md}. */
class RecordsPageTest {
  private static final Pattern ROW =
      Pattern.compile("(?m)^\\| `(multitap\\.\\w+=.*)` \\| `(.*)` \\| `(.*)` \\|$");

  static Stream<Arguments> rows() throws IOException {
    return ROW.matcher(Files.readString(Path.of("docs/records.md")))
        .results()
        .map(row -> Arguments.of(row.group(1), row.group(2), row.group(3)));
  }

  @ParameterizedTest
  @MethodSource("rows")
  void eachExampleHolds(String settings, String in, String out) {
    Settings parsed =
        Settings.of(
            Stream.of(settings.split("` `"))
                .map(setting -> setting.split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1])));
    var record = new ConsumerRecord<byte[], byte[]>("in", 0, 0, null, in.getBytes(UTF_8));
    assertThat(new Translator(parsed.tagger, Limits.NONE).replay(record, 0).value())
        .asString(UTF_8)
        .isEqualTo(out);
  }
}
