package dev.multitap.pipeline;

import java.util.function.Consumer;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.Serializer;
import org.apache.kafka.streams.AutoOffsetReset;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.processor.api.RecordMetadata;

/**
 * Internal: the nodes of the topology. They only carry each record from one step to the next.
 *
 * @hidden
 */
public final class Nodes {

  private Nodes() {}

  /** Adds the pipeline to a topology. The observer hears of each outcome. */
  public static Topology addTo(
      Topology topology,
      Settings settings,
      Tagger tagger,
      Limits limits,
      Consumer<Outcome> observer) {
    Translator translator = new Translator(tagger, limits);
    Serializer<Outcome> values = (topic, outcome) -> outcome.value();
    OutcomePartitioner partitioner = new OutcomePartitioner();
    Names names = Names.unusedIn(topology, settings.inputTopic());
    return topology
        .addSource(
            (AutoOffsetReset) null,
            names.source(),
            new Timestamps(),
            new ByteArrayDeserializer(),
            new ByteArrayDeserializer(),
            settings.inputTopic())
        .addProcessor(names.decode(), () -> new Decode(translator, observer, names), names.source())
        .addSink(
            names.texts(),
            settings.outputTopic(),
            new ByteArraySerializer(),
            values,
            partitioner,
            names.decode())
        .addSink(
            names.deadLetters(),
            settings.deadLetterTopic(),
            new ByteArraySerializer(),
            values,
            partitioner,
            names.decode());
  }

  private record Names(String source, String decode, String texts, String deadLetters) {
    /** A second pipeline in one topology has its input topic in its names. */
    static Names unusedIn(Topology topology, String inputTopic) {
      boolean taken =
          topology.describe().subtopologies().stream()
              .flatMap(part -> part.nodes().stream())
              .anyMatch(node -> node.name().equals("multitap-read-keys"));
      String prefix = taken ? "multitap-" + inputTopic + "-" : "multitap-";
      return new Names(
          prefix + "read-keys",
          prefix + "decode",
          prefix + "write-text",
          prefix + "write-dead-letter");
    }
  }

  /**
   * The tag step and the decode step. A processor for each would copy every record's headers twice.
   */
  private static final class Decode extends ContextualProcessor<byte[], byte[], byte[], Outcome> {
    private final Translator translator;
    private final Consumer<Outcome> observer;
    private final Names names;

    Decode(Translator translator, Consumer<Outcome> observer, Names names) {
      this.names = names;
      this.translator = translator;
      this.observer = observer;
    }

    @Override
    public void process(Record<byte[], byte[]> record) {
      RecordMetadata place = context().recordMetadata().orElseThrow();
      Outcome outcome = translator.live(Input.of(record, place), context().currentSystemTimeMs());
      observer.accept(outcome);
      context()
          .forward(
              new Record<>(outcome.key(), outcome, outcome.timestamp(), outcome.headers()),
              outcome instanceof Outcome.Output ? names.texts() : names.deadLetters());
    }
  }
}
