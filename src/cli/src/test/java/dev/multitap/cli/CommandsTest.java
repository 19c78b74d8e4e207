package dev.multitap.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.Map;
import org.apache.commons.io.input.NullInputStream;
import org.apache.commons.io.output.BrokenOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The commands that need no Kafka. */
class CommandsTest {
  @Test
  void wordsTogetherAreOneMessage() {
    assertThat(Run.of("", "decode --dialect zjw 44 444")).isEqualTo(new Run(0, "HI\n", ""));
    assertThat(Run.of("", "encode --dialect nokia @ b"))
        .isEqualTo(new Run(0, "11111111111 0 22\n", ""));
  }

  @Test
  void aRejectedLineIsReportedAndTheRestIsRead() {
    assertThat(Run.of("2\n\n   x\n22", "decode --dialect zjw"))
        .isEqualTo(
            new Run(
                1,
                "A\nB\n",
                "(stdin):3:4: BAD_CHARACTER: 'x' is not a key or a separator in zjw; remove"
                    + " it.\n"));
  }

  @Test
  void jsonCountsLinesFromTheStartOfTheInput() {
    assertThat(Run.of("2\r\n\r\n2 x", "decode --dialect zjw --json").out().lines())
        .containsExactly(
            "{\"line\":1,\"dialect\":\"zjw\",\"text\":\"A\"}",
            "{\"line\":3,\"error\":{\"code\":\"BAD_CHARACTER\",\"message\":\"'x' is not a key or a"
                + " separator in zjw; remove it.\",\"line\":3,\"column\":3}}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "44 444\n2\n",
        "\uFEFF44 444\r\n2",
        "\uFEFF\r44 444\r \u00a0\r\r\n2\r",
        "44\t444 \n\u3000\n 2"
      })
  void aFileReadsTheSameHoweverItWasSaved(String saved) {
    assertThat(Run.of(saved, "decode --dialect zjw")).isEqualTo(new Run(0, "HI\nA\n", ""));
  }

  @Test
  void aByteOrderMarkTakesNoColumn() {
    assertThat(Run.of("\uFEFF44 x", "decode --dialect zjw").err()).startsWith("(stdin):1:4:");
  }

  @Test
  void linesSurviveEveryBufferBoundary() {
    Run run = Run.of("2 22\r\n".repeat(3) + "2\r\n".repeat(100_000) + "x", "decode --dialect zjw");
    assertThat(run.out()).isEqualTo("AB\n".repeat(3) + "A\n".repeat(100_000));
    assertThat(run.err()).startsWith("(stdin):100004:1:");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-16", "UTF-16LE", "GBK"})
  void anotherEncodingNeedsItsFlagAndTheMessageSaysSo(String encoding) {
    byte[] file = "44，４４４\r\n".getBytes(Charset.forName(encoding));
    assertThat(Run.of(file, "decode", "--dialect", "zjw", "--encoding", encoding).lines())
        .containsExactly("HI");
    Run without = Run.of(file, "decode", "--dialect", "zjw");
    assertThat(without.out()).isEmpty();
    assertThat(without.err()).contains("--encoding");
  }

  @Test
  void aLineLongerThanAnyArrayIsRefusedAndTheNextIsRead() {
    InputStream endless =
        new NullInputStream() {
          private long left = (1L << 31) + 9;

          @Override
          public int read(byte[] buffer, int offset, int length) {
            int count = (int) Math.min(left, length);
            Arrays.fill(buffer, offset, offset + count, (byte) '2');
            left -= count;
            return count == 0 ? -1 : count;
          }
        };
    Run run =
        Run.of(
            new SequenceInputStream(endless, new ByteArrayInputStream("\n22".getBytes(UTF_8))),
            "decode",
            "--dialect",
            "nokia");
    assertThat(run.out()).isEqualTo("b\n");
    assertThat(run.err()).startsWith("(stdin):1:1: TOO_LARGE");
  }

  @Test
  void aClosedPipeEndsQuietlyButAFullDiskDoesNot() {
    assertThat(writingFailsWith("Broken pipe")).isEqualTo(new Run(0, "", ""));
    assertThat(writingFailsWith("No space left on device"))
        .isEqualTo(new Run(3, "", "multitap: Cannot read or write: No space left on device.\n"));
  }

  @Test
  void withNoDialectItSaysWhichItChose() {
    Run run = Run.of("46902730968\n46902730968\n", "decode");
    assertThat(run.lines()).containsExactly("HOW ARE YOU", "HOW ARE YOU");
    assertThat(run.err()).startsWith("(stdin):1: reading as t9, confidence 0.").hasLineCount(1);
    assertThat(
            Run.of("4663", "decode --dialect t9 --top 3 --json")
                .json()
                .get("alternatives")
                .findValuesAsText("text"))
        .hasSize(3)
        .contains("GOOD", "HOME");
  }

  @Test
  void aTrainedModelServesAUsersDialect(@TempDir Path directory) throws IOException {
    assertThat(
            Run.of("Drain the kubelet.", "train --output " + directory.resolve("ops.model")).err())
        .contains("3 words");
    Path toml =
        Files.writeString(
            directory.resolve("ops.toml"),
            "[dialects.ops]\nextends = 't9'\nlanguage = 'ops.model'");
    assertThat(Run.of("37246 843 5823538", "decode --dialect ops --dialects " + toml).lines())
        .containsExactly("DRAIN THE KUBELET");
  }

  @Test
  void aKeypadIsDrawn() {
    assertThat(Run.of("", "dialects old-phone-pad").lines())
        .contains(
            "| &'(         | ABC         | DEF         |",
            "| <backspace> | ␣           | <send>      |");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          decode --dialect zwj 2             | did you mean zjw?
          decode --file /no/such/file        | check --file
          decode --dialects /no/such/file 2  | Cannot read the dialect file
          decode --config /no/such/file 2    | Cannot read the settings
          decode --top 0 2                   | --top must be from 1
          decode --encoding klingon          | --encoding
          decode -X password:hunter2 2       | -X takes KEY=VALUE; see
          encode HI                          | --dialect
          read --from yesterday              | no ISO date
          read --from 1h --to 2h             | swap them
          run --port 1                       | Use either --embedded
          train --output /no/such/file       | holds no words
          """)
  void wrongUsageGetsOneSentence(String command, String remedy) {
    Run run = Run.of("", command);
    assertThat(run.exitCode()).isEqualTo(2);
    assertThat(run.err()).startsWith("multitap: ").contains(remedy).hasLineCount(1);
  }

  @ParameterizedTest
  @CsvSource({
    "2026-05-01, 2026-05-01T00:00:00Z",
    "2026-05-01T12:30, 2026-05-01T12:30:00Z",
    "2026-05-01t12:00:00.5+02:00, 2026-05-01T10:00:00.500Z"
  })
  void timesAreIso(String typed, Instant meant) {
    assertThat(new SelectionOptions.TimeConverter().convert(typed)).isEqualTo(meant);
  }

  private static Run writingFailsWith(String reason) {
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Console console =
        new Console(
            InputStream.nullInputStream(),
            new BrokenOutputStream(new IOException(reason)),
            err,
            Map.of());
    return new Run(Main.run(console, "decode", "--dialect", "zjw", "2"), "", err.toString(UTF_8));
  }
}
