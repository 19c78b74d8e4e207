package dev.multitap.envelope;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.multitap.registry.SchemaText;
import dev.multitap.testing.Avro;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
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

  private static String extend(String schema) {
    FormatSpec spec =
        new FormatSpec(
            FormatSpec.REGISTRY, Map.of(Role.KEYS, "/d/k"), "/d/text", null, List.of(), List.of());
    Fields fields = new Fields(spec, null);
    String other = "{\"properties\":{\"k\":{\"$ref\":\"#/definitions/K\"}}}";
    List<SchemaText> registered = new ArrayList<>();
    var opened =
        (Envelope.Opened)
            new JsonSchemaReader(
                    fields,
                    new JsonFormat(spec, fields),
                    new SchemaText("JSON", schema.replace('\'', '"'), List.of()),
                    Map.of("other", other))
                .open(
                    Avro.frame(1, "{\"d\":{\"k\":\"2\"}}".getBytes(UTF_8)),
                    output -> {
                      registered.add(output);
                      return Avro.frame(9, new byte[0]);
                    });
    assertThat(opened.seal(new byte[] {'A'}))
        .isEqualTo(Avro.frame(9, "{\"d\":{\"k\":\"2\",\"text\":\"A\"}}".getBytes(UTF_8)));
    return registered.get(0).schema().replace('"', '\'');
  }
}
