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
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TrainerTest {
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

  @Test
  void aModelOfFormatOneStillOpens() throws IOException {
    LanguageModel model =
        LanguageModel.load(Path.of("src/test/resources/dev/multitap/language/version-1.model"));
    assertThat(model.weigh("RESTART THE BROKER").logTotal())
        .isGreaterThan(model.weigh("THE RESTART BROKER").logTotal());
  }

  @Test
  void aDamagedOrNewerModelIsRefused() throws IOException {
    byte[] good = train("one two three");
    for (int length = 19; length < good.length; length++) {
      assertRefused(Arrays.copyOf(good, length), "is damaged");
    }
    assertRefused(changed(good, good.length / 2), "is damaged");
    assertRefused(changed(good, 18), "has format version 3");
    assertRefused(changed(good, 0), "is not a model");
  }

  private static void assertRefused(byte[] file, String message) {
    assertThatThrownBy(() -> ModelFile.read(new ByteArrayInputStream(file), "mine"))
        .isInstanceOf(IOException.class)
        .hasMessageContaining("mine " + message);
  }

  private static byte[] changed(byte[] file, int index) {
    byte[] copy = file.clone();
    copy[index] ^= 2;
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
