package dev.multitap.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.multitap.keypad.Dialect;
import dev.multitap.keypad.Dialects;
import dev.multitap.keypad.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the examples of {@code docs/dialects.md}, and holds its tables to the code. */
class DialectsPageTest {
  private static final Path PAGE = Path.of("docs/dialects.md");

  @Test
  void everyBuiltInDialectHasARowWhoseExampleHolds() throws IOException {
    List<String> names = new ArrayList<>();
    for (List<String> row : matches("(?m)^\\| `([a-z0-9-]+)`.*\\|.*\\| `(.+)` \\| `(.+)` \\|$")) {
      names.add(row.get(0));
      assertThat(Dialects.builtIn().get(row.get(0)).decode(row.get(1).replace("⏎", "\n")))
          .hasToString(row.get(2).replace("⏎", "\n"));
    }
    assertThat(names).isEqualTo(Dialects.builtIn().all().stream().map(Dialect::name).toList());
  }

  @Test
  void everyErrorCodeHasARow() throws IOException {
    assertThat(matches("(?m)^\\| `([A-Z_8]+)` \\|"))
        .map(row -> ErrorCode.valueOf(row.get(0)))
        .containsExactly(ErrorCode.values());
  }

  @Test
  void everyCommandPrintsWhatThePageShows(@TempDir Path directory) throws IOException {
    Path toml =
        Files.writeString(
            directory.resolve("mine.toml"), matches("(?s)```toml\n(.*?)```").get(0).get(0));
    List<List<String>> examples = matches("(?m)^\\$ multitap (.*)\n((?:[^$`].*\n)*)");
    assertThat(examples).hasSizeGreaterThan(5);
    for (List<String> example : examples) {
      Run run = Run.of("", example.get(0).replace("mine.toml", toml.toString()).replace("'", ""));
      assertThat(run.out() + run.err()).as(example.get(0)).isEqualTo(example.get(1));
    }
  }

  private static List<List<String>> matches(String regex) throws IOException {
    return Pattern.compile(regex)
        .matcher(Files.readString(PAGE))
        .results()
        .map(match -> IntStream.rangeClosed(1, match.groupCount()).mapToObj(match::group).toList())
        .toList();
  }
}
