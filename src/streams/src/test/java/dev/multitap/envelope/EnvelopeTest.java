package dev.multitap.envelope;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.multitap.keypad.ErrorCode;
import dev.multitap.keypad.Rejection;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EnvelopeTest {
  private static final String SEED = "8398";
  private static final ObjectMapper MAPPER = new ObjectMapper();
  private static final LinePattern SYSLOG =
      new LinePattern("(?:as (?P<dialect>\\w+) )?keys=(?P<keys>[0-9 ]*[0-9])(?:;|$)", 100);
  private static final Function<byte[], Envelope> PLAIN = fields("keys", null);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          keys    | {"n":1.10, "keys":"44 444" }           | 44 444 | {"n":1.10, "keys":"44 444" ,"text":"<\\">"}
          keys    | {"keys":123456789012345678901234}      | 123456789012345678901234 | {"keys":123456789012345678901234,"text":"<\\">"}
          keys    | \uFEFF{"k\\u0065ys":"\\u0032"}         | 2      | {"k\\u0065ys":"\\u0032","text":"<\\">"}
          keys    | {"a":{"keys":"3","text":1},"keys":"2"} | 2      | {"a":{"keys":"3","text":1},"keys":"2","text":"<\\">"}
          keys    | "44 444"                               | 44 444 | "<\\">"
          a/b     | {"a/b":"2"}                            | 2      | {"a/b":"2","text":"<\\">"}
          /a~1b/1 | {"a/b":[{"1":"3"},"2"]}                | 2      | {"a/b":[{"1":"3"},"2"],"text":"<\\">"}
          /a/1/k  | {"a":[[],{"k":"2"}]}                   | 2      | {"a":[[],{"k":"2"}],"text":"<\\">"}
          """)
  void jsonGivesItsKeysAndTakesTheText(String field, String value, String keys, String written) {
    Envelope.Opened opened = (Envelope.Opened) fields(field, null).apply(value.getBytes(UTF_8));
    assertThat(opened.keys()).asString(UTF_8).isEqualTo(keys);
    assertThat(opened.withText("<\">".getBytes(UTF_8))).asString(UTF_8).isEqualTo(written);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {}                                     | The field "keys" is missing; add it, or name the field that holds the keys.
          {"other":null}                         | The field "keys" is missing; add it, or name the field that holds the keys.
          {"keys":"2","keys":"3"}                | The field "keys" is there twice; remove one.
          {"keys":"2","dialect":"a","dialect":1} | The field "dialect" is there twice; remove one.
          {"keys":4.4e12}                        | The field "keys" must be a string or a whole number.
          {"keys":-22}                           | The field "keys" must be a string or a whole number.
          {"keys":["2"]}                         | The field "keys" must be a string or a whole number.
          {"keys":"\\ud800"}                     | The field "keys" holds half of a surrogate pair; correct its \\u escapes.
          {"keys":"2","text":1   }               | The field "text" is taken; remove it, or name another field for the text.
          {"keys":"2                             | The value is JSON that is cut short, so the field "keys" cannot be read.
          {"keys":"2",}                          | The value is not valid JSON near byte 13, so the field "keys" cannot be read.
          {"keys":"2"}{"keys":"3"}               | The value holds more than one JSON value, so the field "keys" cannot be read.
          44 444                                 | The value is neither a JSON object nor a JSON string, so the field "keys" cannot be read.
          ``                                     | The value is neither a JSON object nor a JSON string, so the field "keys" cannot be read.
          """)
  void aFaultNamesTheField(String value, String message) {
    assertThat(((Envelope.Faulty) PLAIN.apply(value.getBytes(UTF_8))).rejection())
        .isEqualTo(new Rejection(ErrorCode.BAD_ENVELOPE, message));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          text       | {"text":null ,"keys":2}          | {"text":"A" ,"keys":2}
          /data/text | {"data":{"n":1.10},"keys":2}     | {"data":{"n":1.10,"text":"A"},"keys":2}
          /data/text | {"data":{ },"keys":2}            | {"data":{ "text":"A"},"keys":2}
          /data/text | {"data":null,"keys":2}           | {"data":{"text":"A"},"keys":2}
          /a/b/c     | {"keys":2}                       | {"keys":2,"a":{"b":{"c":"A"}}}
          /list/1    | {"list":[0,null],"keys":2}       | {"list":[0,"A"],"keys":2}
          /data/text | {"data":[],"keys":2}             |
          /data/text | {"data":{"text":{}},"keys":2}    |
          """)
  void theTextGoesWhereItsFieldSaysIfThatIsFree(String field, String value, String written) {
    Envelope envelope =
        new FormatSpec(
                FormatSpec.JSON, Map.of(Role.KEYS, "keys"), field, null, List.of(), List.of())
            .format()
            .open(value.getBytes(UTF_8), Format.HeaderLookup.NONE);
    assertThat(
            envelope instanceof Envelope.Opened opened
                ? new String(opened.withText(new byte[] {'A'}), UTF_8)
                : null)
        .isEqualTo(written);
  }

  @Test
  void theDepthLimitIsExact() {
    IntFunction<byte[]> nested =
        depth ->
            ("{\"keys\":2,\"a\":" + "[".repeat(depth - 1) + "]".repeat(depth - 1) + "}")
                .getBytes(UTF_8);
    assertThat(PLAIN.apply(nested.apply(256))).isInstanceOf(Envelope.Opened.class);
    assertThat(PLAIN.apply(nested.apply(257))).asString().contains("more than 256 levels deep");
  }

  @Test
  void aPatternPutsTheTextInThePlaceOfTheKeys() {
    Envelope.Opened line =
        (Envelope.Opened) SYSLOG.match("é as zjw keys=44 444; é\r\n".getBytes(UTF_8)).envelope();
    assertThat(line.keys()).asString().isEqualTo("44 444");
    assertThat(line.labels()).isEqualTo(new Labels("zjw", null, null, Map.of()));
    assertThat(line.withText("HI".getBytes(UTF_8)))
        .asString(UTF_8)
        .isEqualTo("é as zjw keys=HI; é");
  }

  @Test
  void aPatternInsideAFieldWinsOverTheDialectField() {
    String event = "{\"dialect\":\"t9\",\"log\":\"as zjw keys=2\\n\"";
    Envelope.Opened opened =
        (Envelope.Opened) fields("log", SYSLOG).apply((event + "}").getBytes(UTF_8));
    assertThat(opened.labels().dialect()).isEqualTo("zjw");
    assertThat(opened.withText("A".getBytes(UTF_8)))
        .asString()
        .isEqualTo(event + ",\"text\":\"A\"}");
  }

  @Property(seed = SEED, tries = 500)
  void everyOtherFieldSurvivesExactly(
      @ForAll("members") List<String> before,
      @ForAll("members") List<String> after,
      @ForAll String text)
      throws IOException {
    List<String> members = new ArrayList<>(before);
    members.add("\"keys\":\"22\"");
    members.addAll(after);
    String open = "{" + String.join(" ,\n", members);
    byte[] utf8 = text.getBytes(UTF_8);
    Envelope.Opened opened = (Envelope.Opened) PLAIN.apply((open + "}").getBytes(UTF_8));
    assertThat(opened.keys()).asString().isEqualTo("22");
    assertThat(opened.withText(utf8)).asString(UTF_8).startsWith(open + ",\"text\":");
    assertThat(MAPPER.readTree(opened.withText(utf8)).get("text").asText())
        .isEqualTo(new String(utf8, UTF_8));
  }

  @Provide
  Arbitrary<List<String>> members() {
    Arbitrary<String> strings =
        Arbitraries.strings().ofMaxLength(8).map(text -> MAPPER.valueToTree(text).toString());
    Arbitrary<String> scalars =
        Arbitraries.oneOf(
            strings,
            Arbitraries.of("1.10", "-0", "1E400", "9".repeat(30), "null", "true", "\"\\u007d\""));
    Arbitrary<String> values =
        Arbitraries.recursive(
            () -> scalars,
            inner ->
                Arbitraries.oneOf(
                    inner.list().ofMaxSize(3).map(list -> "[" + String.join(",", list) + "]"),
                    inner.map(value -> "{\"keys\":" + value + ",\"text\":" + value + "}")),
            0,
            3);
    return Combinators.combine(strings, values)
        .as((name, value) -> "\"_" + name.substring(1) + ":" + value)
        .list()
        .ofMaxSize(4);
  }

  private static Function<byte[], Envelope> fields(String keys, LinePattern pattern) {
    Format format =
        new FormatSpec(
                FormatSpec.JSON,
                Map.of(Role.KEYS, keys, Role.DIALECT, "dialect"),
                "text",
                pattern,
                List.of(),
                List.of())
            .format();
    return value -> format.open(value, Format.HeaderLookup.NONE);
  }
}
