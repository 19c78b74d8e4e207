package dev.multitap.envelope;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.multitap.registry.SchemaText;
import dev.multitap.testing.Avro;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class JsonSchemaReaderTest {
  private static final String TEXT = "'text':{'type':'string'}";

  static Stream<Arguments> schemas() {
    return Stream.of(
            "{'properties':{'d':{'properties':{%s},'additionalProperties':false}}}",
            "{'properties':{'d':{'oneOf':[{'type':'null'},{'$ref':'#/definitions/D'}]}},'definitions':{'D':{'properties':{%s}}}}")
        .map(schema -> Arguments.of(schema.formatted(""), schema.formatted(TEXT)));
  }

  @ParameterizedTest
  @MethodSource("schemas")
  void theSchemaDeclaresTheText(String before, String after) {
    assertThat(extend(before)).isEqualTo(after);
    assertThat(extend(after)).isEqualTo(after);
  }

  @Test
  void objectsOfOneTitleStayAlikeAndTheTextGetsTheNextIndex() {
    String both = "{'properties':{'b':%s,'d':%<s}}";
    String row = "{'title':'Row','properties':{'k':{'connect.index':4}%s}}";
    assertThat(extend(both.formatted(row.formatted(""))))
        .isEqualTo(
            both.formatted(
                row.formatted(
                    ",'text':{'connect.index':5,'oneOf':[{'type':'null'},{'type':'string'}]}")));
  }

  @Test
  void aPartOfAnotherSchemaIsCopied() {
    assertThat(extend("{'properties':{'d':{'$ref':'other'}}}"))
        .isEqualTo(
            "{'properties':{'d':{'properties':{'k':{'$ref':'other#/definitions/K'},"
                + TEXT
                + "}}}}");
  }

  @Test
  void aSchemaThatRefersToItselfIsRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> extend("{'$ref':'#'}"))
        .withMessageContaining("circle");
  }

  @Test
  void aSchemaOfTooManyPartsIsRefusedAsSuch() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> extend("{'allOf':[" + "{},".repeat(10_000) + "{}]}"))
        .withMessageContaining("over 10,000 of its parts");
  }

  /** This is how Connect declares a column that may be null. */
  @ParameterizedTest
  @CsvSource({"integer, true", "string, false"})
  void anOptionalTextMustAllowAString(String type, boolean isTaken) {
    String schema =
        "{'properties':{'d':{'properties':{'text':{'oneOf':[{'type':'null'},{'type':'%s'}]}}}}}";
    assertThat(open(reader(schema.formatted(type))))
        .isInstanceOf(isTaken ? Envelope.Faulty.class : Envelope.Opened.class);
  }

  private static String extend(String schema) {
    JsonSchemaReader reader = reader(schema);
    assertThat(((Envelope.Opened) open(reader)).withText(new byte[] {'A'}))
        .isEqualTo(Avro.frame(1, "{\"d\":{\"k\":\"2\",\"text\":\"A\"}}".getBytes(UTF_8)));
    return reader.output().schema().replace('"', '\'');
  }

  private static Envelope open(JsonSchemaReader reader) {
    byte[] value = Avro.frame(1, "{\"d\":{\"k\":\"2\"}}".getBytes(UTF_8));
    return reader.open(value, AvroReaderTest.frameOf(value), Format.HeaderLookup.NONE);
  }

  private static JsonSchemaReader reader(String schema) {
    FormatSpec spec =
        new FormatSpec(
            FormatSpec.REGISTRY, Map.of(Role.KEYS, "/d/k"), "/d/text", null, List.of(), List.of());
    Fields fields = new Fields(spec, null);
    String other = "{\"properties\":{\"k\":{\"$ref\":\"#/definitions/K\"}}}";
    return new JsonSchemaReader(
        fields,
        new SchemaText("JSON", schema.replace('\'', '"'), List.of(), Map.of()),
        Map.of("other", other));
  }
}
