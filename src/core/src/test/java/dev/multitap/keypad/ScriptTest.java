package dev.multitap.keypad;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptTest {
  private static final String KANA =
      "あいうえおかきくけこさしすせそたちつてとなにぬねのはひふへほまみむめもやゆよらりるれろわをんがぎぐげござじずぜぞだぢづでどばびぶべぼぱぴぷぺぽゔ";

  static Stream<Arguments> alphabets() {
    return Stream.of(
        Arguments.of("kana", (KANA + "ぁぃぅぇぉっゃゅょー").codePoints().toArray()),
        Arguments.of("kana-pager", (KANA + "（）").codePoints().toArray()),
        Arguments.of("cheonjiin", IntStream.rangeClosed('가', '힣').toArray()));
  }

  @ParameterizedTest
  @MethodSource("alphabets")
  void everyCharacterSurvivesAloneAndInTexts(String name, int[] alphabet) {
    Dialect dialect = Dialects.builtIn().get(name);
    Random random = new Random(20);
    Stream<String> texts =
        Stream.generate(
                () ->
                    random
                        .ints(2 + random.nextInt(8), 0, alphabet.length)
                        .mapToObj(i -> Character.toString(alphabet[i]))
                        .collect(Collectors.joining()))
            .limit(5000);
    Stream.concat(IntStream.of(alphabet).mapToObj(Character::toString), texts)
        .forEach(
            text -> assertThat(dialect.decode(dialect.encode(text).toString())).hasToString(text));
  }

  @ParameterizedTest
  @CsvSource({
    "kana, 6** 000, ぱん",
    "kana, 1*, あ゛",
    "cheonjiin, 0125 52210#8125512088121, 안녕 사랑해",
    "cheonjiin, 4127 7, 갑ㅂ",
    "cheonjiin, 32 2, ㅠ"
  })
  void keysAreComposed(String dialect, String keys, String text) {
    assertThat(Dialects.builtIn().get(dialect).decode(keys)).hasToString(text);
  }

  @ParameterizedTest
  @ValueSource(strings = {"119", "10", "16"})
  void aPagerRefusesWhatIsNoPair(String keys) {
    assertThat(Dialects.builtIn().get("kana-pager").decode(keys)).isInstanceOf(Rejection.class);
  }

  @Test
  void eachPressOfAPagerIsADigit() {
    Presses presses = new Presses(Dialects.builtIn().get("kana-pager"));
    Stream.of("1", "1").forEach(key -> presses.add(key, 0));
    assertThat(presses.keys(0)).hasToString("11");
  }
}
