package dev.multitap.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.multitap.keypad.Dialect;
import dev.multitap.keypad.Dialects;
import dev.multitap.keypad.Rejection;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How the commands help a user who does not know the dialect. */
class ChoiceOfDialectTest {
  private static final List<String> NAMES =
      Dialects.builtIn().all().stream().map(Dialect::name).toList();

  @Test
  void allListsEveryDialectBestFirst() {
    String keys = "4 666 666 3 0 66 444 4 44 8 1";
    List<String> lines = Run.of(keys, "decode --all").lines();
    assertThat(lines).hasSize(NAMES.size() - 4);
    assertThat(lines.get(0)).matches("0\\.[89]\\d\\d  nokia +good night\\.");
    assertThat(lines).anyMatch(line -> line.matches("- +zjw +UNMAPPED_KEY: Key \"1\" .*"));

    JsonNode dialects = Run.of(keys, "decode --all --json").json().get("dialects");
    assertThat(dialects.findValuesAsText("dialect")).hasSize(NAMES.size() - 4).isSubsetOf(NAMES);
    assertThat(dialects.findValues("confidence"))
        .map(JsonNode::asDouble)
        .isSortedAccordingTo(Comparator.reverseOrder());
  }

  @Test
  void aTextThatIsMoreLikelyWrongThanRightIsNoted() {
    Run run = Run.of("43556096753\n9268254", "decode -d t9");
    assertThat(run.lines()).hasSize(2);
    assertThat(run.err().lines())
        .singleElement()
        .asString()
        .contains(":2: this text is more likely wrong than right");
    assertThat(run.exitCode()).isZero();
    assertThat(Run.of("9268254", "decode -d t9 --json").err()).isEmpty();
  }

  @Test
  void allFailsOnlyIfNoDialectReads() {
    assertThat(Run.of("22", "decode --all").exitCode()).isZero();
    assertThat(Run.of("hello", "decode --all").exitCode()).isOne();
  }

  @Test
  void topRanksTheReadingsOfAnAmbiguousMessage() throws IOException {
    Run run = Run.of("22", "decode --top 3");
    assertThat(run.out().lines()).hasSize(3).allMatch(line -> line.matches("0\\.\\d{3}\t[A-C]+"));
    assertThat(run.err()).contains("AMBIGUOUS_DIALECT");
    assertThat(run.exitCode()).isOne();

    JsonNode json = Json.MAPPER.readTree(Run.of("22", "decode --top 3 --json").out());
    assertThat(json.has("error")).isTrue();
    assertThat(json.get("alternatives")).hasSize(3);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          4 666 666 3 0 66 444 4 44 8 1  | nokia
          777733330999666880777766666666 | run-together
          [4, 666, 666, 3]               | auto
          444 333 5555 5555 6666 1111    | jiugongge
          """)
  void aRefusalNamesADialectThatReadsTheKeys(String keys, String dialect) {
    assertThat(Run.of(keys, "decode --dialect zjw").err())
        .endsWith(". It can be read with --dialect " + dialect + ".\n");
  }

  @Test
  void aDialectThatReadsOnlyGibberishIsNotNamed() {
    assertThat(Run.of("2222 99999 2222 99999 1 2222 9", "decode --dialect zjw").err())
        .endsWith("check the dialect.\n");
  }

  @Test
  void onlyTheFirstRefusalsGetAHint() {
    assertThat(Run.of("44 444 1\n".repeat(9), "decode --dialect zjw").err().lines())
        .hasSize(9)
        .filteredOn(line -> line.contains("--dialect nokia"))
        .hasSize(5);
  }

  @Test
  void theCaretStandsUnderTheFault() {
    assertThat(caret("2\n44\tx 2")).containsExactly("  44 x 2", "     ^");
    assertThat(caret("４４ \u001b")).containsExactly("  ４４ \\u001B", "       ^");
    List<String> cut = caret("2 ".repeat(500) + "x" + " 2".repeat(500));
    assertThat(cut.get(0)).startsWith("  ...").endsWith("...").hasSizeLessThan(80);
    assertThat(cut.get(1).indexOf('^')).isEqualTo(cut.get(0).indexOf('x'));
    assertThat(caret(" ")).isEmpty();
  }

  @Test
  void theListWrapsBetweenWordsAndComesAsJson() {
    List<String> lines = Run.of("", "dialects").lines();
    assertThat(lines).allMatch(line -> line.length() <= 80);
    assertThat(String.join(" ", lines).replaceAll(" +", " "))
        .contains(Dialects.builtIn().get("nokia").description());
    assertThat(Run.of("", "dialects --json").lines()).hasSameSizeAs(NAMES);
    assertThat(Run.of("", "dialects multi-tap --json").json().toString())
        .startsWith("{\"name\":\"zjw\",\"aliases\":[\"letter-first\",\"multi-tap\"],");
  }

  private static List<String> caret(String message) {
    Rejection rejection = (Rejection) Dialects.builtIn().get("zjw").decode(message);
    return Caret.under(message.getBytes(UTF_8), rejection);
  }
}
