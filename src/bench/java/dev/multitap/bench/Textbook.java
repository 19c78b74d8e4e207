package dev.multitap.bench;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.multitap.testing.Avro;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Map;
import java.util.Properties;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;
import org.apache.commons.io.function.Uncheck;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.KStream;
import org.apache.kafka.streams.kstream.Materialized;
import org.apache.kafka.streams.kstream.Produced;
import org.apache.kafka.streams.kstream.SessionWindows;
import org.apache.kafka.streams.kstream.Suppressed;
import org.apache.kafka.streams.processor.api.ContextualFixedKeyProcessor;
import org.apache.kafka.streams.processor.api.FixedKeyRecord;

/** Kafka Streams as a tutorial would use it: the DSL, with every default. */
final class Textbook {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final int FRAME_BYTES = 5;

  private final GenericDatumReader<GenericRecord> reader =
      new GenericDatumReader<>(AvroEvents.INPUT);
  private final GenericDatumWriter<GenericRecord> writer =
      new GenericDatumWriter<>(AvroEvents.OUTPUT);

  private Textbook() {}

  static void start(String job, String address, String input, String output) {
    StreamsBuilder builder = new StreamsBuilder();
    switch (job) {
      case "textbook" ->
          builder.<String, String>stream(input).mapValues(Baselines::splitAndMap).to(output);
      case "textbook-json" ->
          builder.<String, String>stream(input).mapValues(Textbook::throughATree).to(output);
      case "textbook-avro" ->
          builder.stream(input, Consumed.with(Serdes.String(), Serdes.ByteArray()))
              .mapValues(new Textbook()::throughARecord)
              .to(output, Produced.with(Serdes.String(), Serdes.ByteArray()));
      case "textbook-protobuf" ->
          builder.stream(input, Consumed.with(Serdes.String(), Serdes.ByteArray()))
              .mapValues(ProtobufEvents::throughADynamicMessage)
              .to(output, Produced.with(Serdes.String(), Serdes.ByteArray()));
      case "textbook-presses" -> gather(builder.stream(input)).to(output);
      default -> throw new IllegalArgumentException(job);
    }
    Properties defaults = new Properties();
    defaults.putAll(
        Map.of(
            "bootstrap.servers",
            address,
            "application.id",
            output,
            "state.dir",
            System.getProperty("java.io.tmpdir"),
            "default.key.serde",
            Serdes.StringSerde.class,
            "default.value.serde",
            Serdes.StringSerde.class));
    new KafkaStreams(builder.build(), defaults).start();
  }

  private static String throughATree(String event) {
    ObjectNode tree = (ObjectNode) Uncheck.get(() -> JSON.readTree(event));
    return Uncheck.get(
        () ->
            JSON.writeValueAsString(
                tree.put("text", Baselines.splitAndMap(tree.get("keys").asText()))));
  }

  /** As a registry's serdes do once they have their schemas. */
  private byte[] throughARecord(byte[] value) {
    try {
      GenericRecord event =
          reader.read(
              null,
              DecoderFactory.get()
                  .binaryDecoder(value, FRAME_BYTES, value.length - FRAME_BYTES, null));
      GenericRecord decoded = new GenericData.Record(AvroEvents.OUTPUT);
      AvroEvents.INPUT
          .getFields()
          .forEach(field -> decoded.put(field.name(), event.get(field.name())));
      decoded.put("text", Baselines.splitAndMap(event.get("keys").toString()));
      ByteArrayOutputStream body = new ByteArrayOutputStream();
      writer.write(decoded, EncoderFactory.get().directBinaryEncoder(body, null));
      return Avro.frame(AvroEvents.OUTPUT_ID, body.toByteArray());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A session's value is its presses, each as a time, a comma, a key and a semicolon. */
  private static KStream<String, String> gather(KStream<String, String> presses) {
    return presses
        .processValues(Stamp::new)
        .groupByKey()
        .windowedBy(SessionWindows.ofInactivityGapWithNoGrace(Duration.ofMillis(Calls.IDLE_MILLIS)))
        .reduce(String::concat, Materialized.with(Serdes.String(), Serdes.String()))
        .suppress(Suppressed.untilWindowCloses(Suppressed.BufferConfig.unbounded()))
        .toStream()
        .map((window, session) -> KeyValue.pair(window.key(), textOf(session)));
  }

  private static String textOf(String session) {
    StringBuilder keys = new StringBuilder();
    String[] last = null;
    for (String written : session.split(";")) {
      String[] press = written.split(",");
      if (last != null
          && (!press[1].equals(last[1])
              || Long.parseLong(press[0]) - Long.parseLong(last[0]) > Calls.TIMEOUT_MILLIS)) {
        keys.append(' ');
      }
      keys.append(press[1]);
      last = press;
    }
    return Baselines.splitAndMap(keys.toString());
  }

  private static final class Stamp extends ContextualFixedKeyProcessor<String, String, String> {
    @Override
    public void process(FixedKeyRecord<String, String> press) {
      context().forward(press.withValue(press.timestamp() + "," + press.value() + ";"));
    }
  }
}
