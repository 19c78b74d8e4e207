package dev.multitap.pipeline;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.multitap.testing.Records;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.record.TimestampType;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.streams.TestOutputTopic;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.TopologyTestDriver;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.test.TestRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class TopologyTest {
  private static final long NOW = 1_700_000_000_000L;
  private static final long EARLIER = NOW - 60_000;
  private static final int LIMIT = 20_000;

  private TopologyTestDriver driver;
  private TestOutputTopic<byte[], byte[]> output;
  private TestOutputTopic<byte[], byte[]> deadLetters;

  @BeforeEach
  void start() {
    start(Map.of(), false);
  }

  @AfterEach
  void nothingElseCameOut() {
    assertThat(output.isEmpty()).isTrue();
    assertThat(deadLetters.isEmpty()).isTrue();
    driver.close();
  }

  @Test
  void textKeepsItsKeyTimeAndHeadersAndNamesItsDialectAndSource() {
    pipe(
        "k",
        "44 444\r\n",
        EARLIER,
        "trace=a",
        "dialect=jiugongge",
        "trace",
        "multitap.attempts=9",
        "dialect= Letter-First ");
    TestRecord<byte[], byte[]> text = output.readRecord();
    assertThat(text.key()).asString().isEqualTo("k");
    assertThat(text.value()).asString().isEqualTo("HI");
    assertThat(text.timestamp()).isEqualTo(EARLIER);
    assertThat(headers(text))
        .containsExactly("trace=a", "trace", "dialect=zjw", "multitap.source=multitap-input/0/0");
  }

  @Test
  void aDeadLetterKeepsItsBytesAndSaysWhatIsWrong() {
    pipe("k", "44 \u00ff", EARLIER, "dialect=ZJW", "multitap.truncated=true");
    TestRecord<byte[], byte[]> letter = deadLetters.readRecord();
    assertThat(letter.value()).asString(ISO_8859_1).isEqualTo("44 \u00ff");
    assertThat(letter.timestamp()).isEqualTo(NOW);
    assertThat(headers(letter))
        .containsExactly(
            "dialect=ZJW",
            "multitap.source=multitap-input/0/0",
            "multitap.timestamp=" + EARLIER,
            "multitap.error.code=NOT_UTF8",
            "multitap.error.message=Byte 0xFF is not UTF-8 here; convert the text to UTF-8.",
            "multitap.error.line=1",
            "multitap.error.column=4",
            "multitap.attempts=1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"other=1", "dialect", "dialect= "})
  void aRecordWithNoDialectIsNotGuessedAtUnlessThereIsADefault(String header) {
    pipe(null, "22", NOW, header);
    assertThat(headers(deadLetters.readRecord())).contains("multitap.error.code=MISSING_DIALECT");
    restart(Map.of("multitap.default.dialect", "digit-first"), false);
    pipe(null, "22", NOW, header);
    assertThat(output.readValue()).asString().isEqualTo("A");
  }

  @Test
  void inferredTextHasAConfidenceAndNamesTheChosenDialect() {
    pipe(null, "46902730968", NOW, "dialect=auto");
    assertThat(headers(output.readRecord()))
        .contains("dialect=t9")
        .anyMatch(header -> header.matches("multitap.confidence=0\\.\\d+"));
  }

  @Test
  void aTombstonePassesWhateverItsDialect() {
    pipe("k", null, NOW, "dialect=morse");
    TestRecord<byte[], byte[]> tombstone = output.readRecord();
    assertThat(tombstone.value()).isNull();
    assertThat(headers(tombstone)).contains("dialect=morse");
  }

  @Test
  void aFutureTimeBecomesNowAndIsKeptInAHeader() {
    pipe("k", "2", NOW + 1, "dialect=zjw");
    TestRecord<byte[], byte[]> text = output.readRecord();
    assertThat(text.timestamp()).isEqualTo(NOW);
    assertThat(headers(text)).contains("multitap.timestamp=" + (NOW + 1));
  }

  @ParameterizedTest
  @ValueSource(longs = {-1, Long.MIN_VALUE, 0, 1})
  void anyTimestampGetsPastStreams(long timestamp) {
    ConsumerRecord<Object, Object> record =
        new ConsumerRecord<>(
            "t",
            0,
            0,
            timestamp,
            TimestampType.CREATE_TIME,
            0,
            0,
            null,
            null,
            new RecordHeaders().add(HeaderNames.header(HeaderNames.TIMESTAMP, "7")),
            Optional.empty());
    long extracted = new Timestamps().extract(record, -1);
    assertThat(Timestamps.original(new Record<>(null, null, extracted, record.headers())))
        .isEqualTo(timestamp);
  }

  @Test
  void whicheverPartIsTooLargeTheDeadLetterIsCutToFit() {
    String huge = "2 ".repeat(200_000);
    pipe(huge, "2", NOW, "dialect=zjw");
    pipe("k", huge, NOW, "dialect=zjw");
    pipe("k", "2", NOW, "fat=" + huge, "dialect=zjw");
    pipe("k", null, NOW, huge + "=name", "dialect=zjw");
    assertThat(deadLetters.readRecordsToList())
        .hasSize(4)
        .allSatisfy(
            letter -> {
              assertThat(headers(letter))
                  .contains(
                      "multitap.error.code=TOO_LARGE", "multitap.truncated=true", "dialect=zjw");
              assertThat(bytesOnTheWire(letter)).isLessThanOrEqualTo(LIMIT);
            });
  }

  @Test
  void aCompactedOutputGetsNoRecordWithoutAKey() {
    restart(Map.of(), true);
    pipe(null, "2", NOW, "dialect=zjw");
    assertThat(headers(deadLetters.readRecord())).contains("multitap.error.code=BAD_SYNTAX");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"keys":"22"}                             | other=1           | B | zjw
          {"keys":"22","meta":{"as":"jiugongge"}}   | other=1           | A | jiugongge
          {"keys":"22","meta":{"as":"Digit-First"}} | dialect=          | A | jiugongge
          {"keys":"22","meta":{"as":"jiugongge"}}   | dialect="nokia"   | b | nokia
          {"keys":22,"meta":{"as":null}}            | dialect=""        | B | zjw
          """)
  void anEventsDialectIsItsHeaderElseItsFieldElseTheDefault(
      String event, String header, String text, String dialect) {
    restart(
        Map.of(
            "multitap.format",
            "json",
            "multitap.dialect.field",
            "/meta/as",
            "multitap.default.dialect",
            "zjw"),
        false);
    pipe("k", event, NOW, header);
    TestRecord<byte[], byte[]> record = output.readRecord();
    assertThat(record.value())
        .asString()
        .isEqualTo(event.replaceFirst("}$", ",\"text\":\"" + text + "\"}"));
    assertThat(headers(record)).containsOnlyOnce("dialect=" + dialect);
  }

  @Test
  void aPatternDecodesALineInPlace() {
    restart(Map.of("multitap.pattern", "(?P<dialect>\\w+): (?P<keys>[0-9 ]+)$"), false);
    pipe("k", "10:00 gw zjw: 44 444\n", NOW);
    pipe("k", "10:01 gw cron", NOW);
    assertThat(output.readValue()).asString().isEqualTo("10:00 gw zjw: HI");
    assertThat(headers(deadLetters.readRecord())).contains("multitap.error.code=BAD_ENVELOPE");
  }

  @Test
  void anEventThatItsTextMakesTooLargeIsADeadLetterWithItsWholeValue() {
    restart(Map.of("multitap.format", "json"), false);
    String event = "{\"keys\":\"" + "23".repeat(5000) + "\"}";
    pipe("k", event, NOW, "dialect=zjw");
    TestRecord<byte[], byte[]> letter = deadLetters.readRecord();
    assertThat(letter.value()).asString().isEqualTo(event);
    assertThat(headers(letter)).contains("multitap.error.code=TOO_LARGE");
  }

  @Test
  void aLookupAddsItsMatchesWhichCountTowardsTheLimit(@TempDir Path directory) throws IOException {
    Files.writeString(directory.resolve("list"), "Ann\nBo\nDee" + "!".repeat(LIMIT / 2));
    Path file =
        Files.writeString(
            directory.resolve("a.toml"), "[dialects.a]\nextends='lookup'\nlist='list'");
    restart(Map.of("multitap.dialects.file", file.toString()), false);

    pipe("k", "26", NOW, "dialect=a");
    TestRecord<byte[], byte[]> found = output.readRecord();
    assertThat(found.value()).asString().isEqualTo("Bo\nAnn");
    assertThat(headers(found))
        .contains(
            "multitap.match.count=2", "multitap.matches=[{\"entry\":\"Bo\"},{\"entry\":\"Ann\"}]");

    pipe("k", "9", NOW, "dialect=a");
    TestRecord<byte[], byte[]> none = output.readRecord();
    assertThat(none.value()).isEmpty();
    assertThat(headers(none)).contains("multitap.match.count=0", "multitap.matches=[]");

    pipe("k", "3", NOW, "dialect=a");
    assertThat(headers(deadLetters.readRecord())).contains("multitap.error.code=TOO_LARGE");
  }

  static Stream<Arguments> wrappedValues() {
    String json = "The value is a JSON object, not bare keys; set multitap.format=json.";
    return Stream.of(
        Arguments.of("{\"keys\":\"44 444\"}", "dialect=zjw", json),
        Arguments.of("{ \"keys\": \"44 444\"}", "dialect=auto", json),
        Arguments.of(
            "{\"keys\":\"44 444\"}", "other=1", json + " The record has no dialect header"),
        Arguments.of("\"44 444\"", "dialect=zjw", "The value is a JSON string"),
        Arguments.of("\u001f\u008b\b", "dialect=zjw", "The value is packed with gzip"),
        Arguments.of("\0\0\0\0\7 44", "dialect=zjw", "The value is in a schema registry's frame"));
  }

  @ParameterizedTest
  @MethodSource("wrappedValues")
  void aWrappedValueAmongBareKeysIsNamed(String value, String header, String message) {
    pipe("k", value, NOW, header);
    assertThat(HeaderNames.lastText(deadLetters.readRecord().headers(), HeaderNames.ERROR_MESSAGE))
        .startsWith(message);
  }

  /** The size of a batch that holds just this record, as Kafka's own code writes it. */
  private static int bytesOnTheWire(TestRecord<byte[], byte[]> record) {
    return MemoryRecords.withRecords(
            Compression.NONE,
            new SimpleRecord(
                record.timestamp(), record.key(), record.value(), record.headers().toArray()))
        .sizeInBytes();
  }

  private void restart(Map<String, String> overrides, boolean compacted) {
    driver.close();
    start(overrides, compacted);
  }

  private void start(Map<String, String> overrides, boolean compacted) {
    Settings settings = Settings.of(overrides);
    Topology topology =
        Nodes.addTo(
            new Topology(),
            settings.config,
            settings.tagger,
            new Limits(LIMIT, LIMIT, compacted, Long.MAX_VALUE),
            outcome -> {});
    driver = new TopologyTestDriver(topology, settings.kafka(), Instant.ofEpochMilli(NOW));
    output =
        driver.createOutputTopic(
            settings.outputTopic(), new ByteArrayDeserializer(), new ByteArrayDeserializer());
    deadLetters =
        driver.createOutputTopic(
            settings.deadLetterTopic(), new ByteArrayDeserializer(), new ByteArrayDeserializer());
  }

  private void pipe(String key, String value, long timestamp, String... headers) {
    ProducerRecord<byte[], byte[]> record = Records.record("multitap-input", key, value, headers);
    driver
        .createInputTopic(record.topic(), new ByteArraySerializer(), new ByteArraySerializer())
        .pipeInput(new TestRecord<>(record.key(), record.value(), record.headers(), timestamp));
  }

  private static List<String> headers(TestRecord<byte[], byte[]> record) {
    return Records.describe(record.headers());
  }
}
