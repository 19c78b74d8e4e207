package dev.multitap.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.multitap.testing.Records;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.TopologyTestDriver;
import org.apache.kafka.streams.test.TestRecord;

class AnyValuePropertiesTest {
  private static final String PATTERN = "(?P<dialect>\\w*)=(?P<keys>.*)";
  private static final List<Settings> WRAPPINGS =
      Stream.<Map<String, String>>of(
              Map.of(),
              Map.of("multitap.format", "json"),
              Map.of("multitap.format", "json", "multitap.keys.field", "/a/0"),
              Map.of("multitap.pattern", PATTERN),
              Map.of("multitap.format", "json", "multitap.pattern", PATTERN))
          .map(Settings::of)
          .toList();

  @Property(seed = "269", tries = 40)
  void anyBytesGiveExactlyOneRecord(
      @ForAll("wrappings") Settings settings, @ForAll("values") List<byte[]> values) {
    try (var driver =
        new TopologyTestDriver(
            MultitapTopology.addTo(new Topology(), settings), settings.kafka())) {
      var bytes = new ByteArrayDeserializer();
      var input =
          driver.createInputTopic(
              settings.inputTopic(), new ByteArraySerializer(), new ByteArraySerializer());
      var texts = driver.createOutputTopic(settings.outputTopic(), bytes, bytes);
      var letters = driver.createOutputTopic(settings.deadLetterTopic(), bytes, bytes);
      for (byte[] value : values) {
        input.pipeInput(
            new TestRecord<>(
                null, value, Records.record("", null, null, "dialect=nokia").headers()));
        List<byte[]> rejected = letters.readValuesToList();
        assertThat(texts.readValuesToList().size() + rejected.size()).isOne();
        assertThat(rejected).allSatisfy(letter -> assertThat(letter).isEqualTo(value));
      }
    }
  }

  @Provide
  Arbitrary<Settings> wrappings() {
    return Arbitraries.of(WRAPPINGS);
  }

  /** Noise, and values of each wrapping with some pieces thrown in. */
  @Provide
  Arbitrary<List<byte[]>> values() {
    Arbitrary<String> whole =
        Arbitraries.of(
            "44 1", "\"=22\"", "{\"keys\":\"=2\",\"dialect\":\"t9\"}", "{\"a\":[22,{}]}", "zjw=44");
    Arbitrary<String> piece =
        Arbitraries.of(
            "",
            "{",
            "}",
            "[",
            "]",
            "\"",
            "\\",
            "\\u",
            ",",
            ":",
            "\0",
            "\n",
            "\u00ff",
            "\u00e4\u00b8",
            "\u00f0",
            "\"keys\":",
            "1e9");
    Arbitrary<byte[]> spoiled =
        Combinators.combine(
                whole, piece, Arbitraries.integers().between(0, 30), Arbitraries.of(true, false))
            .as(
                (value, insert, place, cut) -> {
                  int at = Math.min(place, value.length());
                  return Records.bytes(
                      value.substring(0, at) + insert + (cut ? "" : value.substring(at)));
                });
    return Arbitraries.oneOf(spoiled, Arbitraries.bytes().array(byte[].class).ofMaxSize(20))
        .list()
        .ofMaxSize(200);
  }
}
