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
import org.jspecify.annotations.Nullable;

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
        .addProcessor(names.tag(), () -> new TagDialect(tagger), names.source())
        .addProcessor(names.decode(), () -> new Decode(translator, observer, names), names.tag())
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

  private record Names(String source, String tag, String decode, String texts, String deadLetters) {
    /** A second pipeline in one topology has its input topic in its names. */
    static Names unusedIn(Topology topology, String inputTopic) {
      boolean taken =
          topology.describe().subtopologies().stream()
              .flatMap(part -> part.nodes().stream())
              .anyMatch(node -> node.name().equals("multitap-read-keys"));
      String prefix = taken ? "multitap-" + inputTopic + "-" : "multitap-";
      return new Names(
          prefix + "read-keys",
          prefix + "tag-dialect",
          prefix + "decode",
          prefix + "write-text",
          prefix + "write-dead-letter");
    }
  }

  private record Tagged(Tag tag, byte @Nullable [] value) {}

  private static final class TagDialect
      extends ContextualProcessor<byte[], byte[], byte[], Tagged> {
    private final Tagger tagger;

    TagDialect(Tagger tagger) {
      this.tagger = tagger;
    }

    @Override
    public void process(Record<byte[], byte[]> record) {
      Tag tag = tagger.tag(record.headers(), record.value(), null);
      context().forward(record.withValue(new Tagged(tag, record.value())));
    }
  }

  private static final class Decode extends ContextualProcessor<byte[], Tagged, byte[], Outcome> {
    private final Translator translator;
    private final Consumer<Outcome> observer;
    private final Names names;

    Decode(Translator translator, Consumer<Outcome> observer, Names names) {
      this.names = names;
      this.translator = translator;
      this.observer = observer;
    }

    @Override
    public void process(Record<byte[], Tagged> record) {
      RecordMetadata place = context().recordMetadata().orElseThrow();
      Tagged tagged = record.value();
      Outcome outcome =
          translator.live(
              Input.of(record, tagged.value(), place),
              tagged.tag(),
              context().currentSystemTimeMs());
      observer.accept(outcome);
      context()
          .forward(
              new Record<>(outcome.key(), outcome, outcome.timestamp(), outcome.headers()),
              outcome instanceof Outcome.Output ? names.texts() : names.deadLetters());
    }
  }
}
