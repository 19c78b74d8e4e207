package dev.multitap.keypad;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** What holds for any bytes in any dialect. The property tests and the fuzzer share it. */
public final class Invariants {
  private static final Dialects DIALECTS =
      Dialects.builtIn()
          .with(Path.of("src/core/src/test/resources/dev/multitap/keypad/cases.toml"));
  private static final List<Definition> DEFINITIONS =
      DialectFile.add(
              DialectFile.builtIn(),
              Path.of("src/core/src/test/resources/dev/multitap/keypad/cases.toml"))
          .definitions();
  private static final List<Definition> FUZZED =
      DEFINITIONS.stream()
          .filter(
              definition -> Names.of(definition.notation()).equals(System.getProperty("notation")))
          .toList();
  private static final Map<String, Notation> NOTATIONS =
      DEFINITIONS.stream()
          .collect(Collectors.toMap(Definition::name, definition -> Notation.of(definition, "")));

  private Invariants() {}

  /** Jazzer's entry point. The first byte picks one of the dialects of the chosen notation. */
  public static void fuzzerTestOneInput(byte[] input) {
    if (input.length > 0) {
      check(
          FUZZED.get((input[0] & 0xFF) % FUZZED.size()).name(),
          Arrays.copyOfRange(input, 1, input.length));
    }
  }

  static List<String> dialects() {
    return DEFINITIONS.stream().map(Definition::name).toList();
  }

  static void check(String dialect, byte[] message) {
    Result result = DIALECTS.get(dialect).decode(message, 2);
    if (result instanceof Rejection rejection) {
      String[] lines = new String(message, UTF_8).split("\r\n|\r|\n", -1);
      assertThat(rejection.line()).isBetween(1, lines.length);
      String line = lines[rejection.line() - 1];
      assertThat(rejection.column()).isBetween(1, line.codePointCount(0, line.length()) + 1);
      assertThat(rejection.message().chars()).noneMatch(Character::isISOControl);
      assertThat(rejection.message().getBytes(UTF_8)).hasSizeLessThan(2048);
    } else {
      Text text = (Text) result;
      assertThat(text.text().getBytes(UTF_8)).isEqualTo(text.utf8());
      assertThat(text.text().chars())
          .noneMatch(next -> Character.isISOControl(next) && next != '\n')
          .noneMatch(Placeholders::isCopy);
      assertThat(text.readings().stream().mapToDouble(Reading::confidence).sum())
          .isBetween(0.0, 1 + 1e-9);
    }
    if (NOTATIONS.get(dialect) instanceof MultiTap general) {
      PlainTaps fast = PlainTaps.of(general.keypad());
      Text plain = fast == null ? null : fast.read(message);
      if (plain != null) {
        assertThat(general.read(message, 1)).hasToString(plain.text());
      }
    }
  }
}
