package dev.multitap.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TrainOnBaseTest {
  @TempDir Path directory;

  private String decode(String keys) throws IOException {
    Path toml =
        Files.writeString(
            directory.resolve("d.toml"), "[dialects.mine]\nextends = \"t9\"\nlanguage = \"m\"\n");
    return Run.of("", "decode -d mine --dialects " + toml + " " + keys).out();
  }

  @Test
  void aBlendKnowsTheCorpusAndTheBase() throws IOException {
    assertThat(
            Run.of(
                    "das zorbix ist kaputt\n".repeat(3),
                    "train --base de --output " + directory.resolve("m"))
                .exitCode())
        .isZero();
    assertThat(decode("3270967249")).isEqualTo("DAS ZORBIX\n");
    assertThat(decode("488360667436")).isEqualTo("GUTEN MORGEN\n");
  }

  @Test
  void theWeightsOfAListDecide() throws IOException {
    Path list =
        Files.writeString(
            directory.resolve("list"), "\uFEFFgood\t1\r\n\r\nhood\t50.5 \r\nzorbix\r\n");
    assertThat(
            Run.of("", "train --words " + list + " --output " + directory.resolve("m")).exitCode())
        .isZero();
    assertThat(decode("46630967249")).isEqualTo("HOOD ZORBIX\n");
  }

  @Test
  void aWeightAfterASpaceIsRefused() throws IOException {
    Path list = Files.writeString(directory.resolve("list"), "good\nhood 50\n");
    assertThat(Run.of("", "train --words " + list + " --output " + directory.resolve("m")).err())
        .contains("list:2: a line is a word");
  }
}
