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

/** Internal: the nodes of the topology. They only carry each record from one step to the next. */
public final class Nodes {
  private static final String READ_KEYS = "multitap-read-keys";
  private static final String TAG_DIALECT = "multitap-tag-dialect";
  private static final String DECODE = "multitap-decode";
  private static final String WRITE_TEXT = "multitap-write-text";
  private static final String WRITE_DEAD_LETTER = "multitap-write-dead-letter";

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
    return topology
        .addSource(
            (AutoOffsetReset) null,
            READ_KEYS,
            new Timestamps(),
            new ByteArrayDeserializer(),
            new ByteArrayDeserializer(),
            settings.inputTopic())
        .addProcessor(TAG_DIALECT, () -> new TagDialect(tagger), READ_KEYS)
        .addProcessor(DECODE, () -> new Decode(translator, observer), TAG_DIALECT)
        .addSink(
            WRITE_TEXT,
            settings.outputTopic(),
            new ByteArraySerializer(),
            values,
            partitioner,
            DECODE)
        .addSink(
            WRITE_DEAD_LETTER,
            settings.deadLetterTopic(),
            new ByteArraySerializer(),
            values,
            partitioner,
            DECODE);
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
      context().forward(record.withValue(new Tagged(tagger.tag(record.headers()), record.value())));
    }
  }

  private static final class Decode extends ContextualProcessor<byte[], Tagged, byte[], Outcome> {
    private final Translator translator;
    private final Consumer<Outcome> observer;

    Decode(Translator translator, Consumer<Outcome> observer) {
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
              outcome instanceof Outcome.Output ? WRITE_TEXT : WRITE_DEAD_LETTER);
    }
  }
}
