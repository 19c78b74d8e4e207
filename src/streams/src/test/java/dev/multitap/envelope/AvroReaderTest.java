package dev.multitap.envelope;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.multitap.registry.SchemaText;
import dev.multitap.testing.Avro;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.avro.Schema;
import org.apache.avro.Schema.Field;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.util.RandomData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AvroReaderTest {
  private static final Schema STRING = Schema.create(Schema.Type.STRING);
  private static final String KEYS = "{'name':'keys','type':'string'}";

  private AvroReader reader;
  private SchemaText output;

  private Envelope open(
      String schema, byte[] value, String keysField, String textField, String... references) {
    FormatSpec spec =
        new FormatSpec(
            FormatSpec.REGISTRY,
            Map.of(Role.KEYS, keysField),
            textField,
            null,
            List.of(),
            List.of());
    reader =
        new AvroReader(
            new Fields(spec, null),
            new SchemaText("AVRO", schema.replace('\'', '"'), List.of(), Map.of()),
            List.of(references));
    output = reader.output();
    return reader.open(value, frameOf(value), Format.HeaderLookup.NONE);
  }

  static Frame frameOf(byte[] value) {
    return Frame.of(value, Format.HeaderLookup.NONE, null);
  }

  /** The record that gets the text also occurs elsewhere, as a row does in a change event. */
  @Property(seed = "19", tries = 500)
  void everyOtherFieldKeepsItsValue(
      @ForAll long seed, @ForAll boolean nested, @ForAll boolean declared, @ForAll boolean sized)
      throws IOException {
    Random random = new Random(seed);
    List<Field> members = fields(random, 0);
    members.add(new Field("keys", STRING));
    if (declared) {
      members.add(
          new Field(
              "text",
              Avro.parse(random.nextBoolean() ? "['null','string']" : "['string','long','null']")));
    }
    Collections.shuffle(members, random);
    Schema row = Schema.createRecord("Row", null, "a.b", false, members);
    List<Field> outer = fields(random, 0);
    outer.addAll(
        List.of(
            new Field("after", row),
            new Field("others", Schema.createArray(row)),
            new Field("before", Schema.createUnion(Schema.create(Schema.Type.NULL), row))));
    Collections.shuffle(outer, random);
    Schema schema = nested ? Schema.createRecord("Change", null, "c", false, outer) : row;
    GenericRecord datum = (GenericRecord) new RandomData(schema, 1, seed, true).iterator().next();
    GenericRecord target = nested ? (GenericRecord) datum.get("after") : datum;
    target.put("keys", "44 444");
    if (declared) {
      target.put("text", random.nextBoolean() ? null : "");
    }
    byte[] value = Avro.write(1, schema, datum, sized);
    String way = nested ? "/after/" : "/";

    Envelope envelope = open(schema.toString(), value, way + "keys", way + "text");
    assertThat(envelope).as("%s", schema).isInstanceOf(Envelope.Opened.class);
    var opened = (Envelope.Opened) envelope;
    byte[] written = opened.withText("Hé".getBytes(UTF_8));

    assertThat(opened.keys()).asString().isEqualTo("44 444");
    Schema extended = Avro.parse(output.schema());
    GenericRecord expected = (GenericRecord) Avro.read(schema, extended, value);
    byte[] passed = reader.withoutText(value, frameOf(value));
    assertThat(Avro.write(9, extended, Avro.read(extended, extended, passed)))
        .isEqualTo(Avro.write(9, extended, expected));
    if (declared) {
      assertThat(passed).isEqualTo(Avro.write(1, schema, datum));
    }
    (nested ? (GenericRecord) expected.get("after") : expected).put("text", "Hé");
    assertThat(Avro.write(9, extended, Avro.read(extended, extended, written)))
        .isEqualTo(Avro.write(9, extended, expected));
  }

  private static List<Field> fields(Random random, int depth) {
    return IntStream.range(0, random.nextInt(5))
        .mapToObj(i -> new Field("f" + i, type(random, depth)))
        .collect(Collectors.toCollection(ArrayList::new));
  }

  private static Schema type(Random random, int depth) {
    String name = "N" + Long.toHexString(random.nextLong());
    return switch (random.nextInt(depth < 2 ? 9 : 5)) {
      case 0, 1 ->
          Avro.parse(
              List.of(
                      "'null'",
                      "'boolean'",
                      "'int'",
                      "'long'",
                      "'float'",
                      "'double'",
                      "'bytes'",
                      "'string'")
                  .get(random.nextInt(8)));
      case 2 ->
          Avro.parse(
              random.nextBoolean()
                  ? "{'type':'long','logicalType':'timestamp-micros'}"
                  : "{'type':'bytes','logicalType':'decimal','precision':6,'scale':2}");
      case 3 -> Schema.createEnum(name, null, null, List.of("A", "B", "C"));
      case 4 -> Schema.createFixed(name, null, null, random.nextInt(5));
      case 5 -> Schema.createArray(type(random, depth + 1));
      case 6 -> Schema.createMap(type(random, depth + 1));
      case 7 ->
          Schema.createUnion(
              Schema.create(Schema.Type.LONG),
              Schema.create(Schema.Type.INT),
              Schema.createArray(type(random, depth + 1)));
      default -> Schema.createRecord(name, null, "x", false, fields(random, depth + 1));
    };
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          'string'                          | feffffff07           | cut short
          'string'                          | feffffffff0f         | damaged
          'bytes'                           | 01                   | damaged
          {'type':'fixed','name':'F','size':2000000000} | 00       | cut short
          {'type':'enum','name':'E','symbols':['A']}    | 02       | damaged
          {'type':'array','items':'null'}   | 80897a00             | too many items
          'double'                          | 0000                 | cut short
          {'type':'array','items':'null'}   | feffffffffffffff7f00 | damaged
          {'type':'array','items':'long'}   | feffffff0702         | cut short
          {'type':'map','values':'null'}    | ffffffffffffffffff0100 | damaged
          ['null','int']                    | 04                   | damaged
          'long'                            | ffffffffffffffffffffff | damaged
          'R'                               | 00                   | 256 levels
          'null'                            | 023400               | goes on after
          'null'                            | 02ff                 | not UTF-8
          """)
  void aDamagedValueIsAFault(String type, String hex, String reason) {
    String schema =
        "{'type':'record','name':'R','fields':[{'name':'a','type':" + type + "}," + KEYS + "]}";
    var faulty =
        (Envelope.Faulty) open(schema, Avro.frame(1, HexFormat.of().parseHex(hex)), "keys", "text");
    assertThat(faulty.rejection().message()).contains(reason);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          {'type':'string','avro.java.string':'String'}     | 02ff
          {'type':'string','java-class':'java.net.URL'}     | 0278
          {'type':'map','values':'int'}                     | 06 027a02 026104 026d06 00
          {'type':'array','items':'double'}                 | 02 9a9999999999b93f 00
          'float'                                           | 0100c07f
          ['null',{'type':'record','name':'S','fields':[{'name':'s','type':'S'}]}] | 00
          ['long','int']                                    | 02 0e
          """)
  void anotherFieldKeepsItsBytes(String type, String hex) {
    String schema =
        "{'type':'record','name':'R','fields':[{'name':'a','type':" + type + "}," + KEYS + "]}";
    String before = hex.replace(" ", "") + "0232";

    var opened =
        (Envelope.Opened)
            open(schema, Avro.frame(1, HexFormat.of().parseHex(before)), "keys", "text");

    assertThat(opened.withText(new byte[] {'A'}))
        .isEqualTo(Avro.frame(1, HexFormat.of().parseHex(before + "020241")));
  }

  @ParameterizedTest
  @CsvSource({"256, false", "257, true", "400000, true"})
  void recordsNestUpToALimit(int levels, boolean isRefused) {
    String schema =
        "{'type':'record','name':'R','fields':[{'name':'a','type':['null','R']}," + KEYS + "]}";
    String hex = "02".repeat(levels - 1) + "00" + "0232".repeat(levels);

    Envelope envelope = open(schema, Avro.frame(1, HexFormat.of().parseHex(hex)), "keys", "text");

    assertThat(envelope.toString().contains("more than 256 levels")).isEqualTo(isRefused);
    assertThat(envelope instanceof Envelope.Faulty).isEqualTo(isRefused);
  }

  @Test
  void aLongValueMayNotClaimSeveralEmptyRecordsForEachByte() {
    String schema =
        "{'type':'record','name':'R','fields':[{'name':'a','type':{'type':'array','items':"
            + "{'type':'record','name':'E','fields':[]}}},"
            + KEYS
            + "]}";
    byte[] fourMillionItems = HexFormat.of().parseHex("80a4e803");

    var faulty =
        (Envelope.Faulty)
            open(schema, Avro.frame(1, Arrays.copyOf(fourMillionItems, 1_000_000)), "keys", "text");

    assertThat(faulty.rejection().message()).contains("too many items");
  }

  @Test
  void aRecordOfAnotherSchemaGainsTheFieldInACopy() throws IOException {
    Schema inner = Avro.parse("{'type':'record','name':'x.Sms','fields':[" + KEYS + "]}");
    byte[] value = Avro.write(1, inner, Avro.record(inner, "2"));
    var opened =
        (Envelope.Opened)
            open(
                "{'type':'record','name':'E','fields':[{'name':'sms','type':'x.Sms'}]}",
                value,
                "/sms/keys",
                "/sms/text",
                inner.toString());
    byte[] written = opened.withText(new byte[] {'A'});
    Schema extended = Avro.parse(output.schema());
    assertThat(Avro.read(extended, extended, written))
        .hasToString("{\"sms\": {\"keys\": \"2\", \"text\": \"A\"}}");
  }

  @ParameterizedTest
  @CsvSource({"other, is taken", "/absent/text, would lie in a record that the value lacks"})
  void aTextWithNoPlaceIsAFault(String textField, String reason) throws IOException {
    Schema schema =
        Avro.parse(
            "{'type':'record','name':'R','fields':["
                + KEYS
                + ",{'name':'other','type':['null','int']}]}");
    var faulty =
        (Envelope.Faulty)
            open(
                schema.toString(),
                Avro.write(1, schema, Avro.record(schema, "2")),
                "keys",
                textField);
    assertThat(faulty.rejection().message()).contains(reason);
  }
}
