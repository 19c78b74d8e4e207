package dev.multitap.language;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.multitap.keypad.Dialect;
import dev.multitap.keypad.Dialects;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TrainerTest {
  private static final int HEADER_BYTES = 19;

  @TempDir Path directory;

  @Test
  void aTrainedModelReadsItsOwnLanguageOnItsOwnKeypad() throws IOException {
    Files.write(
        directory.resolve("ru.model"), train("Привет, мир! Привет, как дела?\nДела хорошо."));
    Path toml =
        Files.writeString(
            directory.resolve("ru.toml"),
            "[dialects.t9-ru]\nextends = 't9'\nletters = 'russian'\nlanguage = 'ru.model'");
    Dialect dialect = Dialects.builtIn().with(toml).get("t9-ru");
    assertThat(dialect.decode(dialect.encode("привет как дела").toString()))
        .hasToString("ПРИВЕТ КАК ДЕЛА");
  }

  @Test
  void theSameTextGivesTheSameBytesHoweverItIsSaved() throws IOException {
    assertThat(train("\uFEFFIt’s  ONE\r\n\r\ntwo")).isEqualTo(train("its one\ntwo\n"));
  }

  @Test
  void theChancesOfAllNextWordsAddUpToOne() throws IOException {
    LanguageModel model =
        ModelFile.read(new ByteArrayInputStream(train("a b c. a b d. b c a. c")), "test");
    int afterA = Ngrams.stateOf(model.words.next(model.words.start(), LanguageModel.FIRST_WORD));
    for (int state : List.of(Trie.ROOT, model.words.start(), afterA)) {
      double sum =
          IntStream.range(0, LanguageModel.FIRST_WORD + 4)
              .mapToDouble(
                  word ->
                      Math.exp(Cost.logProbability(Ngrams.costOf(model.words.next(state, word)))))
              .sum();
      assertThat(sum).isBetween(0.93, 1.07);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void aModelOfAReleasedFormatStillOpens(int version) throws IOException {
    LanguageModel model =
        Language.load(
                Path.of(
                    "src/core/src/test/resources/dev/multitap/language/version-"
                        + version
                        + ".model"))
            .model();
    assertThat(weigh(model, "RESTART THE BROKER"))
        .isGreaterThan(weigh(model, "THE RESTART BROKER"));
  }

  @Test
  void aDamagedOrNewerModelIsRefused() throws IOException {
    byte[] good = train("one two three");
    for (int length = HEADER_BYTES; length < good.length; length++) {
      assertRefused(Arrays.copyOf(good, length), "is damaged");
    }
    assertRefused(changed(good, good.length / 2), "is damaged");
    assertRefused(changed(good, 18), "has format version 7");
    assertRefused(changed(good, 0), "is not a model");
  }

  @Test
  void tablesThatAreCutShortOrDoNotFitAreRefusedOrHarmless() throws IOException {
    byte[] good = train("one two");
    byte[] header = Arrays.copyOf(good, HEADER_BYTES);
    byte[] tables =
        new GZIPInputStream(new ByteArrayInputStream(good, HEADER_BYTES, good.length))
            .readAllBytes();
    for (int index = 0; index < tables.length; index++) {
      assertRefused(packed(header, Arrays.copyOf(tables, index)), "has tables that are cut short");
      byte[] file = packed(header, changed(tables, index));
      try {
        assertThat(weigh(ModelFile.read(new ByteArrayInputStream(file), "mine"), "ONE TOO"))
            .isFinite();
      } catch (IOException e) {
        assertThat(e).hasMessageContaining("do not fit together");
      }
    }
  }

  private static double weigh(LanguageModel model, String text) {
    return model
        .guess(text.chars().mapToObj(Choices::only).toList(), 1)
        .best()
        .get(0)
        .logProbability();
  }

  private static byte[] packed(byte[] header, byte[] tables) throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    file.write(header);
    try (GZIPOutputStream out = new GZIPOutputStream(file)) {
      out.write(tables);
    }
    return file.toByteArray();
  }

  private static void assertRefused(byte[] file, String message) {
    assertThatThrownBy(() -> ModelFile.read(new ByteArrayInputStream(file), "mine"))
        .isInstanceOf(IOException.class)
        .hasMessageContaining("mine " + message);
  }

  private static byte[] changed(byte[] file, int index) {
    byte[] copy = file.clone();
    copy[index] ^= 4;
    return copy;
  }

  private static byte[] train(String text) throws IOException {
    Trainer trainer = new Trainer();
    trainer.add(text);
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    trainer.write(file);
    return file.toByteArray();
  }
}
