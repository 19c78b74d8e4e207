package dev.multitap.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.multitap.keypad.Dialect;
import dev.multitap.keypad.Dialects;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What the command says about itself. */
class HelpTest {
  static List<String> commands() {
    String listed = Run.of("", "help").out().split("Commands:|Examples:")[1];
    return Pattern.compile("(?m)^  (\\w+)")
        .matcher(listed)
        .results()
        .map(name -> name.group(1))
        .filter(name -> !name.equals("help"))
        .toList();
  }

  @ParameterizedTest
  @MethodSource("commands")
  void eachCommandHasHelpThatBreaksNoWord(String command) {
    Run help = Run.of("", "help " + command);
    assertThat(help).isEqualTo(Run.of("", command + " --help"));
    assertThat(help.out()).startsWith("Usage: multitap " + command);
    // Picocli would also end a line at the colon within HOST:PORT or 12:00.
    assertThat(help.lines())
        .allMatch(line -> line.length() <= 80)
        .noneMatch(line -> line.matches(".*[A-Z0-9]:"));
  }

  @Test
  void dialectsAreListedAsJsonLines() throws IOException {
    String out = Run.of("", "dialects --json").out();
    List<JsonNode> listed =
        Json.MAPPER.readerFor(JsonNode.class).<JsonNode>readValues(out).readAll();
    assertThat(out).hasLineCount(listed.size());
    assertThat(listed)
        .map(dialect -> dialect.get("name").asText())
        .isEqualTo(Dialects.builtIn().all().stream().map(Dialect::name).toList());
    assertThat(listed.get(0).fieldNames())
        .toIterable()
        .containsExactly("name", "aliases", "description", "infers", "readsWholeDocument");
  }
}
