package dev.multitap.keypad;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DialectFileTest {
  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          [dialect.a]                                            | dialect is not a known field; did you mean dialects?
          [dialects.a]~overflw = 'wrap'                          | dialects.a.overflw is not a known field; did you mean overflow?
          [dialects.a]~digit = 'middle'                          | dialects.a.digit cannot be "middle"; use one of first, last, none
          [dialects.a]~count-line = 'yes'                        | dialects.a.count-line must be true or false
          [dialects.a]~timeout-ms = 0                            | dialects.a.timeout-ms must be a whole number above 0
          [dialects.a]~extends = 'zwj'                           | dialects.a.extends cannot be "zwj"; did you mean zjw?
          [dialects.a]~extends = 'b'~[dialects.b]~extends = 'a'  | dialects.b.extends makes a loop (a -> b -> a)
          [dialects.a]~[dialects.b]~aliases = ['A']              | dialects.b.aliases uses the name a, which is already taken
          [dialects.a]~extends = 'a'                             | dialects.a.extends makes a loop (a -> a)
          [dialects.a]~[dialects.A]                              | dialects.a is there twice
          [dialects.'a b']                                       | must be named with 1 to 64 letters
          [letters.pl]~22 = 'ABC'                                | letters.pl.22 must be one key
          [dialects.a]~extends = 'auto'~letters = 'greek'        | dialects.a.letters is not a known field
          [dialects.a]~letters = 'polsh'                         | dialects.a.letters cannot be "polsh"
          [dialects.a]~keys = { 2 = 2 }                          | dialects.a.keys.2 must be text in quotes
          [dialects.a]~keys = { 10 = 'x' }                       | dialects.a.keys.10 must be one character
          [dialects.a]~keys = { 1 = "\\u001b" }                  | dialects.a.keys.1 holds a control character
          [dialects.a]~controls = { 1 = 'delete' }               | dialects.a.controls.1 cannot be "delete"
          [dialects.a]~modes = []                                | dialects.a.modes is empty
          [dialects.a]~modes = ['Abc']                           | dialects.a.modes cannot be "Abc"
          [dialects.a]~literals = '2'                            | dialects.a.literals holds '2', which is a key
          [dialects.a]~extends = 'nokia'~notation = 't9'         | dialects.a.notation t9 needs a mode of letters first
          [dialects.a]~extends = 't9'~sentence-case = true       | dialects.a.sentence-case does not go with t9
          [dialects.a]~extends = 'key-log'~count-line = true     | dialects.a.count-line does not go with a key log
          [dialects.a]~extends = 'auto'~candidates = ['kana']    | dialects.a.candidates goes with the notation auto
          [dialects.a]~extends = 't9'~language = 'klingon'       | dialects.a.language must be en, pinyin, zh, de
          [dialects.a]~extends = 't9'~list = 'names'             | dialects.a.list goes with a lookup
          [dialects.a]~extends = 'lookup'~list = 'names'         | names is not a file that can be read
          [dialects.a]~extends = 'lookup'~show = ['x']           | dialects.a.show needs spell
          [dialects.a]~extends = 'lookup'~max-matches = 1001     | dialects.a.max-matches must be 1000 at most
          [dialects.a]~extends = 'auto'~candidates = ['lookup']  | dialects.a.candidates goes with the notation auto
          [dialects.a]~digit = first                             | :2: not valid TOML
          """)
  void aMistakeNamesTheFileTheFieldAndTheRemedy(String toml, String message) {
    assertThatThrownBy(() -> load(toml.replace('~', '\n')))
        .isInstanceOf(DialectException.class)
        .hasMessageContaining("mine.toml")
        .hasMessageContaining(message);
  }

  @Test
  void aFileSavedOnWindowsOrAMacReadsTheSame() throws IOException {
    Dialects dialects =
        load(
            "\uFEFF[Dialects.Mine]\r\n"
                + "Extends = ' ZJW '\r\n\r\n"
                + "keys = { 2 = 'A\u0308B' }\r\n"
                + "Overflow = 'Wrap'");
    assertThat(dialects.get("mine").decode("2 22 222")).hasToString("ÄBÄ");
  }

  @Test
  void aChildMayComeFirstAndMayDropAControl() throws IOException {
    Dialects dialects =
        load(
            "[dialects.b]\n"
                + "extends = 'a'\n"
                + "controls = { '*' = '' }\n"
                + "keys = { '*' = '+' }\n"
                + "[dialects.a]\n"
                + "extends = 'old-phone-pad'\n"
                + "aliases = ['c']");
    assertThat(dialects.get("b").decode("2*1#")).hasToString("A+&");
    assertThat(dialects.get("b").aliases()).isEmpty();
  }

  @Test
  void aUsersDialectHidesABuiltInOneButNoBuiltInOneSeesIt() throws IOException {
    Dialects dialects =
        load(
            """
            [dialects.child]
            extends = 'zjw'
            [dialects.zjw]
            extends = 'zjw'
            aliases = ['digit-first', 'nokia']
            keys = { 2 = 'X' }
            """);
    for (String users : List.of("zjw", "child", "digit-first", "nokia")) {
      assertThat(dialects.get(users).decode("2 0 3")).as(users).hasToString("X D");
    }
    for (String builtIn : List.of("letter-first", "german")) {
      assertThat(dialects.get(builtIn).decode("2 0 3")).as(builtIn).hasToString("A D");
    }
    assertThat(dialects.get("jiugongge").aliases()).doesNotContain("digit-first");
    assertThat(dialects.all()).map(Dialect::name).doesNotHaveDuplicates().doesNotContain("nokia");
  }

  @Test
  void aUsersLetterTableHidesABuiltInOne() throws IOException {
    Dialects dialects =
        load(
            """
            [letters.latin]
            7 = 'PRS'
            [letters.german]
            2 = 'Ä'
            [dialects.mine]
            letters = 'german'
            """);
    assertThat(dialects.get("mine").decode("2 3 77")).hasToString("ÄDR");
    assertThat(dialects.get("german").decode("2 3 77")).hasToString("ADQ");
  }

  @Test
  void aLongChainOfDialectsOpens() throws IOException {
    StringBuilder toml = new StringBuilder();
    for (int link = 6000; link > 0; link--) {
      toml.append("[dialects.d" + link + "]\nextends = 'd" + (link - 1) + "'\n");
    }
    assertThat(load(toml + "[dialects.d0]").get("d6000").decode("44 444")).hasToString("HI");
  }

  @Test
  void aNameMayHoldADigitOfAnyScript() throws IOException {
    Dialects dialects = load("[dialects.'pad٣']\n[dialects.child]\nextends = 'pad٣'");
    assertThat(dialects.get("pad٣")).isSameAs(dialects.get("pad3"));
  }

  @Test
  void autoReadsAFileWholeIfACandidateDoes() throws IOException {
    Dialect auto =
        load("[dialects.auto]\nextends = 'auto'\ncandidates = ['zjw', 'key-log']").get("auto");
    assertThat(auto.readsWholeDocument()).isTrue();
    assertThat(auto.decode(Dialects.builtIn().get("key-log").encode("see you").toString()))
        .hasToString("see you");
    assertThat(Dialects.builtIn().get("auto").readsWholeDocument()).isFalse();
  }

  @Test
  void anAutoWithTooManyCandidatesIsRefused() {
    String candidates = "'zjw', ".repeat(Auto.MAX_CANDIDATES + 1);
    assertThatThrownBy(
            () -> load("[dialects.a]\nextends = 'auto'\ncandidates = [" + candidates + "]"))
        .hasMessageContaining("dialects.a.candidates lists 33 dialects");
  }

  @Test
  void aFileInAnotherEncodingIsRefused() throws IOException {
    Path file =
        Files.writeString(directory.resolve("wide.toml"), "[dialects.a]", StandardCharsets.UTF_16);
    assertThatThrownBy(() -> Dialects.builtIn().with(file)).hasMessageContaining("is not UTF-8");
  }

  @Test
  void aPromptOfAnyNotationSaysWhenItsPressesEnd() throws IOException {
    Dialects dialects =
        load(
            "[dialects.a]\n"
                + "extends = 'auto'\n"
                + "max-presses = 4\n"
                + "[dialects.b]\n"
                + "extends = 'a'\n"
                + "idle-ms = 2500");
    assertThat(dialects.get("b").maxPresses()).hasValue(4);
    assertThat(dialects.get("b").idle()).contains(Duration.ofMillis(2500));
    assertThat(dialects.get("a").idle()).isEmpty();
    assertThat(dialects.get("t9").maxPresses()).isEmpty();
  }

  private Dialects load(String toml) throws IOException {
    return Dialects.builtIn().with(Files.writeString(directory.resolve("mine.toml"), toml));
  }
}
