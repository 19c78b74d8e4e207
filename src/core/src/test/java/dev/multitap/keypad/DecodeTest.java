package dev.multitap.keypad;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class DecodeTest {
  private static final Path CASES = Path.of("src/core/src/test/resources/dev/multitap/keypad");
  private static final Dialects DIALECTS = Dialects.builtIn().with(CASES.resolve("cases.toml"));

  static Stream<String> cases() throws IOException {
    return Files.readAllLines(CASES.resolve("cases.jsonl")).stream();
  }

  @ParameterizedTest
  @MethodSource("cases")
  void readsOrRejectsAsTheTableSays(String row) throws IOException {
    JsonNode wanted = new ObjectMapper().readTree(row);
    Result result =
        DIALECTS.get(wanted.get("dialect").asText()).decode(wanted.get("input").asText());
    if (wanted.has("text")) {
      assertThat(result).isInstanceOf(Text.class).hasToString(wanted.get("text").asText());
      assertThat(((Text) result).dialect())
          .isEqualTo(
              DIALECTS.get(wanted.path("read_as").asText(wanted.get("dialect").asText())).name());
    } else {
      assertThat(result)
          .isEqualTo(
              new Rejection(
                  ErrorCode.valueOf(wanted.required("code").asText()),
                  wanted.required("message").asText(),
                  wanted.required("line").asInt(),
                  wanted.required("column").asInt()));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\u00ff",
        "\u00c0\u0080",
        "\u00ed\u00a0\u0080",
        "\u00e4\u00b8",
        "\u00f4\u0090\u0080\u0080"
      })
  void malformedUtf8IsRejectedAtItsFirstByte(String bytes) {
    Rejection rejection =
        (Rejection) DIALECTS.get("zjw").decode(("2\n44 " + bytes).getBytes(ISO_8859_1));
    assertThat(rejection)
        .extracting("code", "line", "column")
        .containsExactly(ErrorCode.NOT_UTF8, 2, 4);
  }

  @ParameterizedTest
  @CsvSource({"nokia, 262144", "t9, 8192", "run-together, 8192"})
  void theSizeLimitIsExact(String dialect, int limit) {
    assertThat(DIALECTS.get(dialect).decode("2".repeat(limit))).isInstanceOf(Text.class);
    assertThat(DIALECTS.get(dialect).decode("2".repeat(limit + 1)))
        .extracting("code")
        .isEqualTo(ErrorCode.TOO_LARGE);
  }

  @Test
  void caseIgnoresTheLocale() {
    Locale before = Locale.getDefault();
    Locale.setDefault(Locale.forLanguageTag("tr"));
    try {
      assertThat(DIALECTS.withMaxMessageBytes(99).get("NOKIA").decode("444 # 444"))
          .hasToString("iI");
    } finally {
      Locale.setDefault(before);
    }
  }

  @Test
  void namesChangeCaseOneCharacterAtATime() {
    assertThat(Names.normalize(" ΟΣ İ ")).isEqualTo("οσ i");
  }

  @Test
  void aMistypedNameSuggestsTheNearest() {
    assertThatThrownBy(() -> DIALECTS.get("zwj")).hasMessageEndingWith("did you mean zjw?");
    assertThat(DIALECTS.unknown("\u001b" + "x".repeat(100_000)).message())
        .doesNotContain("\u001b")
        .hasSizeLessThan(200);
  }

  @Test
  void alternativesAreRankedAndLeaveTheAnswerAlone() {
    for (String name : List.of("t9", "auto")) {
      byte[] keys = "4 26 4663".getBytes(UTF_8);
      List<Reading> readings = ((Text) DIALECTS.get(name).decode(keys, 4)).readings();
      assertThat(readings)
          .extracting(Reading::text)
          .hasSize(4)
          .doesNotHaveDuplicates()
          .contains("I AM HOME", "I AM GOOD");
      assertThat(readings)
          .isSortedAccordingTo(Comparator.comparing(Reading::confidence).reversed());
      assertThat(readings.stream().mapToDouble(Reading::confidence).sum()).isBetween(0.5, 1.0);
      assertThat(((Text) DIALECTS.get(name).decode(keys)).readings())
          .containsExactly(readings.get(0));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"2669\n9", "\n}4465"})
  void confidencesAddUpToOneAtMost(String foundByFuzzing) {
    Invariants.dialects()
        .forEach(dialect -> Invariants.check(dialect, foundByFuzzing.getBytes(UTF_8)));
  }

  @Test
  void textsAreEqualIfTheirDialectsAndCharactersAre() {
    Result hi = DIALECTS.get("zjw").decode("44 444");
    assertThat(DIALECTS.get("zjw").decode("44-444")).isEqualTo(hi).hasSameHashCodeAs(hi);
    assertThat(DIALECTS.get("zjw").decode("44")).isNotEqualTo(hi);
    assertThat(DIALECTS.get("german").decode("44 444")).isNotEqualTo(hi);
  }

  @Test
  void onlyInferredTextHasAConfidence() {
    assertThat(((Text) DIALECTS.get("zjw").decode("44 444")).confidence()).isEmpty();
    assertThat(((Text) DIALECTS.get("t9").decode("84265 968 8379 6824")).confidence().orElseThrow())
        .isGreaterThan(0.9);
    assertThat(((Text) DIALECTS.get("t9").decode("9999 55575 2")).confidence().orElseThrow())
        .isLessThan(0.5);
  }
}
