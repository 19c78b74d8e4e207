package dev.multitap.keypad;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EncodeTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          jiugongge     | Alan Turing | 22 5555 22 666 00 88 888 7777 4444 666 44
          zjw           | wo e le     | 9 666 0 33 0 555 33
          zjw-batch     | a~b         | 2~2~22
          nokia         | Hi 5        | # 44 # # 444 0 5555
          old-phone-pad | A&B         | 2 1 22 #
          german        | süß         | 7777 8888 77777
          key-count     | HI          | 4^2 4^3
          key-log       | b           | 0,2~200,2
          run-together  | HI, YOU     | 44444,099966688
          t9            | HELLO       | 43556
          t9            | E-MAIL      | 316245
          t9            | Łódź Weiß   | 5639093477
          lookup        | O'Brien-Lee | 627436533
          phoneword     | (800) Zoë!  | (800) 963!
          nokia-6230    | Hi. Ok      | 44 444 1 0 666 55
          nokia-6230    | hi. ok      | # 44 444 1 0 # 666 55
          nokia-6230    | OK          | 666 # 55
          zjw-chinese   | 我饿了      | 9 666 0 33 0 555 33
          t9-chinese    | 银行，不行  | 94604264，2809464
          """)
  void writesTheKeys(String dialect, String text, String keys) {
    assertThat(Dialects.builtIn().get(dialect).encode(text.replace('~', '\n')))
        .hasToString(keys.replace('~', '\n'));
  }

  @Test
  void aCharacterThatTheKeypadLacksIsRejectedWithItsPosition() {
    assertThat(Dialects.builtIn().get("zjw").encode("OK\r\nA 😀"))
        .extracting("code", "line", "column")
        .containsExactly(ErrorCode.BAD_CHARACTER, 2, 3);
    assertThat(Dialects.builtIn().get("zjw-chinese").encode("你好𠀀"))
        .extracting("code", "line", "column")
        .containsExactly(ErrorCode.BAD_CHARACTER, 1, 3);
    assertThat(Dialects.builtIn().get("key-log").encode("a\nb"))
        .extracting("code", "line")
        .containsExactly(ErrorCode.BAD_CHARACTER, 2);
  }

  @Test
  void theDigitKeyTypesWhatNoCycleHolds() {
    Path file = Path.of("src/core/src/test/resources/dev/multitap/keypad/cases.toml");
    assertThat(Dialects.builtIn().with(file).get("star-digit").encode("AT 7PM"))
        .hasToString("2 8 0 * 7 7 6");
  }

  @Test
  void anOddSpaceIsASpace() {
    assertThat(Dialects.builtIn().get("zjw").encode("\uFEFFA\u00a0B\tC"))
        .hasToString("2 0 22 0 222");
  }

  @Test
  void keysThatCouldNotBeDecodedAreNotWritten() {
    assertThat(Dialects.builtIn().withMaxMessageBytes(8).get("zjw").encode("ZZ"))
        .extracting("code")
        .isEqualTo(ErrorCode.TOO_LARGE);
  }
}
