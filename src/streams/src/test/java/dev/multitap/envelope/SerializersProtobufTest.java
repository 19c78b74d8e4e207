package dev.multitap.envelope;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.Struct;
import com.google.protobuf.Value;
import dev.multitap.registry.SchemaText;
import dev.multitap.rules.Condition;
import dev.multitap.testing.Avro;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Schemas and frames as Confluent's and Apicurio's serializers make them. */
class SerializersProtobufTest {
  private static final String KEYS = "0a0132";

  private ProtobufReader reader;

  private Envelope open(String schema, String dialectField, String hex, String... header) {
    FormatSpec spec =
        new FormatSpec(
            FormatSpec.REGISTRY,
            Map.of(Role.KEYS, "keys", Role.DIALECT, dialectField),
            "text",
            null,
            List.of(Condition.parse(dialectField + "=nokia|7")),
            List.of());
    reader =
        new ProtobufReader(
            new Fields(spec, null),
            new SchemaText("PROTOBUF", schema, List.of(), Map.of()),
            Map.of());
    byte[] body = HexFormat.of().parseHex(hex.replace(" ", ""));
    byte[] value = header.length == 0 ? Avro.frame(1, body) : body;
    Format.HeaderLookup headers =
        name ->
            name.equals("apicurio.protobuf.type") && header.length > 1
                ? header[1].getBytes(UTF_8)
                : header.length > 0 && name.equals(header[0])
                    ? new byte[] {0, 0, 0, 0, 0, 0, 0, 1}
                    : null;
    return reader.open(value, Frame.of(value, headers, null), headers);
  }

  private static String hex(String text) {
    return HexFormat.of().formatHex(text.getBytes(UTF_8));
  }

  @ParameterizedTest
  @ValueSource(strings = {"d", "/d/value"})
  void aWrapperIsItsValueAndAlsoHasItsDeclaredField(String pointer) {
    String schema =
        "syntax = 'proto3'; message Sms { string keys = 1; google.protobuf.StringValue d = 2; }";
    assertThat(open(schema, pointer, "00" + KEYS + "1207 0a05" + hex("nokia")).labels().dialect())
        .isEqualTo("nokia");
  }

  @ParameterizedTest
  @CsvSource({
    "repeated google.type.DayOfWeek days = 3;, 1a0101",
    "optional google.type.DayOfWeek day = 3 [default = MONDAY];, 1802"
  })
  void anEnumThatOnlyTheRegistryKnowsIsNoFault(String field, String bytes) {
    String schema = "message Sms { optional string keys = 1; optional int32 d = 2; " + field + " }";
    assertThat(open(schema, "d", "00" + KEYS + "1007" + bytes)).isInstanceOf(Envelope.Opened.class);
  }

  private static final String EXTENSIBLE =
      "package tel; message Sms { optional string keys = 1; extensions 2 to 9; } ";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "extend Sms { optional int32 d = 2; }",
        "message Other { extend .tel.Sms { optional int32 d = 2; } }",
        "extend tel.Sms { optional int32 d = 3 [default = 7]; optional Sms keys = 4; }"
      })
  void aFieldThatExtendAddsIsFound(String extension) {
    assertThat(open(EXTENSIBLE + extension, "d", "00" + KEYS + "1007").labels().dialect())
        .isEqualTo("7");
  }

  @ParameterizedTest
  @CsvSource({"E, 1007, d", "Sms, 12030a0137, /d/keys"})
  void anExtensionThatCannotBeReadDoesNotLookAbsent(String type, String bytes, String pointer) {
    String schema = EXTENSIBLE + "enum E { A = 7; } extend Sms { optional " + type + " d = 2; }";

    assertThat(open(schema, pointer, "00" + KEYS + bytes)).isInstanceOf(Envelope.Faulty.class);
  }

  @Test
  void anExtensionBelongsToTheInnermostMessageOfItsName() {
    String inner =
        "message O { message Sms { extensions 2; } extend Sms { optional int32 d = 2; } }";

    assertThat(open(EXTENSIBLE + inner, "d", "00" + KEYS + "1007").labels().dialect()).isNull();
  }

  @Test
  void aTrailingCommentOfSeveralLinesDoesNotMoveTheTextsField() {
    String schema =
        """
        syntax = "proto3";
        package tel;
        message Meta {
          string a = 1; /* one
            message Sms { */
          message Sms {}
        }
        message /* the event */ Sms { string keys = 1; int32 d = 2; }
        """;
    assertThat(open(schema, "d", "0202" + KEYS + "1007")).isInstanceOf(Envelope.Opened.class);
    assertThat(reader.output().schema()).containsPattern("int32 d = 2; +.*text = 100000");
  }

  @Test
  void aMapIsFoundAsConfluentsJavaSerializerRegistersIt() {
    String schema =
        """
        syntax = "proto3";
        package tel;

        message Sms {
          string keys = 1;
          repeated .tel.Sms.AttrsEntry attrs = 2;

          message AttrsEntry {
            option map_entry = true;

            string key = 1;
            string value = 2;
          }
        }
        """;

    Envelope opened = open(schema, "/attrs/d", "00" + KEYS + "120a 0a0164 1205" + hex("nokia"));

    assertThat(opened).isInstanceOf(Envelope.Opened.class);
    assertThat(opened.labels().dialect()).isEqualTo("nokia");
  }

  @ParameterizedTest
  @ValueSource(strings = {"nokia", "7"})
  void aStructIsReadAsTheJsonThatItStandsFor(String label) {
    Value.Builder leaf =
        label.equals("7")
            ? Value.newBuilder().setNumberValue(7)
            : Value.newBuilder().setStringValue(label);
    Value inner =
        Value.newBuilder().setStructValue(Struct.newBuilder().putFields("d", leaf.build())).build();
    byte[] struct = Struct.newBuilder().putFields("app", inner).build().toByteArray();
    String schema =
        "syntax = 'proto3'; import 'google/protobuf/struct.proto';"
            + " message Sms { string keys = 1; google.protobuf.Struct meta = 2; }";

    Envelope opened =
        open(
            schema,
            "/meta/app/d",
            "00%s 12%02x%s".formatted(KEYS, struct.length, HexFormat.of().formatHex(struct)));

    assertThat(opened).isInstanceOf(Envelope.Opened.class);
    assertThat(opened.labels().dialect()).isEqualTo(label);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "optional string d = 2 [default = 'nokia'];",
        "optional int32 d = 2 [default = 7];",
        "enum D { zjw = 0; nokia = 1; } optional D d = 2 [default = nokia];"
      })
  void anAbsentFieldOfProto2HasItsDefault(String field) {
    String schema = "syntax = 'proto2'; message Sms { required string keys = 1; " + field + " }";

    assertThat(open(schema, "d", "00" + KEYS)).isInstanceOf(Envelope.Opened.class);
  }

  @ParameterizedTest
  @CsvSource({
    "google.protobuf.Any, 1203 0a0178, whose fields its schema does not give",
    "google.type.Money, 1203 0a0178, whose fields its schema does not give",
    "Sms, 1001, is not written as its schema says"
  })
  void aPointerThatCannotBeFollowedIsAFault(String type, String hex, String reason) {
    String schema = "syntax = 'proto3'; message Sms { string keys = 1; " + type + " meta = 2; }";

    assertThat(((Envelope.Faulty) open(schema, "/meta/d", "00" + KEYS + hex)).rejection().message())
        .contains("\"/meta/d\"", reason);
    assertThat(open(schema, "/other/d", "00" + KEYS + hex)).isInstanceOf(Envelope.Skipped.class);
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", " "})
  void theOutputsSchemaKeepsEveryCharacterOfItsOptions(String lineEnd) {
    String schema =
        """
        syntax = "proto3";
        import "confluent/meta.proto";
        /* } */ message Other { message Inner { string keys = 1; } }
        message Sms {
          string keys = 1 [(confluent.field_meta) = { doc: "say \\"}\\" \\\\d\\n", tags: ['PII'] }];
        }
        """
            .replace("\n", lineEnd);
    String added = "  optional string text = 100000;\n";

    open(schema, "d", "0202" + KEYS);

    String output = reader.output().schema();
    assertThat(output.replace(added, "")).isEqualTo(schema);
    assertThat(output).contains("1; " + added + "} }", "}];" + lineEnd + added + "}");
    assertThat(new ProtoFile(output, Map.of()).descriptor.findMessageTypeByName("Sms").getFields())
        .hasSize(2);
  }

  @ParameterizedTest
  @CsvSource({"050a03536d73,", "050a03536d73, Sms", "'', Sms"})
  void apicuriosRefMayFollowAnIdInAHeader(String ref, String typeHeader) {
    String schema =
        "syntax = 'proto3'; message A {} message Sms { string keys = 1; string d = 2; }";
    String[] headers =
        Stream.of("apicurio.value.contentId", typeHeader)
            .filter(Objects::nonNull)
            .toArray(String[]::new);

    var opened = (Envelope.Opened) open(schema, "d", ref + KEYS + "1205" + hex("nokia"), headers);

    assertThat(opened.keys()).asString().isEqualTo("2");
    assertThat(HexFormat.of().formatHex(opened.withText(new byte[] {'a'}))).startsWith(ref + KEYS);
  }

  /** From 128 on, a length takes two bytes. */
  @ParameterizedTest
  @CsvSource({"125, 7f0a7d", "126, 80010a7e", "128, 83010a8001"})
  void apicuriosRefMayHoldALongName(int letters, String start) {
    String name = "M".repeat(letters);
    String schema =
        "syntax = 'proto3'; message A {} message " + name + " { string keys = 1; string d = 2; }";
    String value = start + hex(name) + KEYS + "1205" + hex("nokia");

    var opened = (Envelope.Opened) open(schema, "d", value, "apicurio.value.contentId");

    assertThat(opened.keys()).asString().isEqualTo("2");
  }
}
