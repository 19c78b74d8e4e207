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

/** Runs the examples of the pages on dialects and inference, and holds their tables to the code. */
class DialectsPageTest {
  private static final Path PAGE = Path.of("docs/dialects.md");
  private static final String COMMAND = "(?m)^\\$ multitap (.*)\n((?:[^$`].*\n)*)";

  @Test
  void everyBuiltInDialectHasARowWhoseExampleHolds() throws IOException {
    List<String> names = new ArrayList<>(List.of("lookup"));
    for (List<String> row : matches("(?m)^\\| `([a-z0-9-]+)`.*\\|.*\\| `(.+)` \\| `(.+)` \\|$")) {
      names.add(row.get(0));
      assertThat(Dialects.builtIn().get(row.get(0)).decode(row.get(1).replace("⏎", "\n")))
          .hasToString(row.get(2).replace("⏎", "\n"));
    }
    for (List<String> row : matches("(?m)^\\| ([a-z]+) \\| `(\\d+)` \\| `(\\d+)` \\| (.+) \\|$")) {
      for (int column = 1; column <= 2; column++) {
        String name = (column == 1 ? "run-together-" : "t9-") + row.get(0);
        names.add(name);
        assertThat(Dialects.builtIn().get(name).decode(row.get(column))).hasToString(row.get(3));
      }
    }
    assertThat(Dialects.builtIn().all())
        .map(Dialect::name)
        .containsExactlyInAnyOrderElementsOf(names);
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
    List<List<String>> examples = matches(COMMAND);
    assertThat(examples).hasSizeGreaterThan(5);
    for (List<String> example : examples) {
      Run run = Run.of("", example.get(0).replace("mine.toml", toml.toString()).replace("'", ""));
      assertThat(run.out() + run.err()).as(example.get(0)).isEqualTo(example.get(1));
    }
  }

  @Test
  void theExamplesOfInferenceHold() throws IOException {
    Path page = Path.of("docs/inference.md");
    List<List<String>> rows = matches(page, "(?m)^\\| `([^`]+)` \\| `([^`]+)` \\|$");
    assertThat(rows).hasSizeGreaterThan(3);
    for (List<String> row : rows) {
      assertThat(Dialects.builtIn().get("auto").decode(row.get(0))).hasToString(row.get(1));
    }
    List<List<String>> examples = matches(page, COMMAND);
    assertThat(examples).hasSizeGreaterThan(3);
    for (List<String> example : examples) {
      Run run = Run.of("", example.get(0));
      assertThat(run.out() + run.err()).startsWith(example.get(1).replace("...\n", ""));
    }
  }

  @Test
  void theExamplesOfTheFirstGuideHold() throws IOException {
    List<List<String>> examples =
        matches(Path.of("docs/guides/decode.md"), COMMAND.replace("multitap", "bin/multitap"));
    assertThat(examples).hasSizeGreaterThan(5);
    for (List<String> example : examples) {
      Run run = Run.of("", example.get(0));
      assertThat(run.err() + run.out()).isEqualTo(example.get(1));
    }
  }

  @Test
  void theExamplesOfTheReadmeHold() throws IOException {
    List<List<String>> examples =
        matches(Path.of("README.md"), "\\$ bin/multitap (decode .*)\n([^`]*)```");
    assertThat(examples).hasSize(2);
    for (List<String> example : examples) {
      Run run = Run.of("", example.get(0));
      assertThat(run.err() + run.out()).isEqualTo(example.get(1));
    }
  }

  private static List<List<String>> matches(String regex) throws IOException {
    return matches(PAGE, regex);
  }

  private static List<List<String>> matches(Path page, String regex) throws IOException {
    return Pattern.compile(regex)
        .matcher(Files.readString(page))
        .results()
        .map(match -> IntStream.rangeClosed(1, match.groupCount()).mapToObj(match::group).toList())
        .toList();
  }
}
