package dev.multitap.pipeline;

import java.util.function.Consumer;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.common.serialization.Serializer;
import org.apache.kafka.streams.AutoOffsetReset;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.processor.api.RecordMetadata;
import org.apache.kafka.streams.state.Stores;

/**
 * Internal: the nodes of the topology. They only carry each record from one step to the next.
 *
 * @hidden
 */
public final class Nodes {

  static final String PREFIX = "multitap-";

  private Nodes() {}

  /** Adds the pipeline to a topology. The observer hears of each outcome. */
  public static Topology addTo(
      Topology topology, Config config, Tagger tagger, Limits limits, Consumer<Outcome> observer) {
    Translator translator = new Translator(tagger, limits);
    String prefix = unusedPrefix(topology, "read-keys", config.inputTopic());
    Sinks sinks = new Sinks(prefix + "write-text", prefix + "write-dead-letter");
    addSource(topology, prefix + "read-keys", config.inputTopic())
        .addProcessor(
            prefix + "decode", () -> new Decode(translator, observer, sinks), prefix + "read-keys");
    return sinks.addTo(topology, prefix + "decode", config.outputTopic(), config.deadLetterTopic());
  }

  /** Adds the sub-topology that gathers presses into messages on the input topic. */
  public static Topology addGathererTo(Topology topology, PressTasks tasks) {
    Config config = tasks.config();
    String topic = tasks.presses().topic();
    String prefix = unusedPrefix(topology, "read-presses", topic);
    String store = PressTasks.storeName(prefix);
    Sinks sinks = new Sinks(prefix + "write-keys", prefix + "write-refused-presses");
    addSource(topology, prefix + "read-presses", topic)
        .addProcessor(
            prefix + "gather",
            () -> new PressProcessor(tasks, store, sinks, prefix + "write-preview"),
            prefix + "read-presses")
        .addStateStore(
            Stores.keyValueStoreBuilder(
                    Stores.inMemoryKeyValueStore(store), Serdes.String(), Serdes.ByteArray())
                .withCachingEnabled()
                .withLoggingEnabled(PressTasks.CHANGELOG_SETTINGS),
            prefix + "gather");
    String previews = tasks.presses().previewTopic();
    if (previews != null) {
      addSink(topology, prefix + "write-preview", previews, prefix + "gather");
    }
    return sinks.addTo(topology, prefix + "gather", config.inputTopic(), config.deadLetterTopic());
  }

  private static Topology addSource(Topology topology, String name, String topic) {
    return topology.addSource(
        (AutoOffsetReset) null,
        name,
        new Timestamps(),
        new ByteArrayDeserializer(),
        new ByteArrayDeserializer(),
        topic);
  }

  private static Topology addSink(Topology topology, String name, String topic, String parent) {
    Serializer<Outcome> values = (any, outcome) -> outcome.value();
    return topology.addSink(
        name, topic, new ByteArraySerializer(), values, new OutcomePartitioner(), parent);
  }

  static void forward(ProcessorContext<byte[], Outcome> context, Outcome outcome, String sink) {
    context.forward(
        new Record<>(outcome.key(), outcome, outcome.timestamp(), outcome.headers()), sink);
  }

  /** A second pipeline in one topology has its topic in its names. */
  private static String unusedPrefix(Topology topology, String source, String topic) {
    boolean taken =
        topology.describe().subtopologies().stream()
            .flatMap(part -> part.nodes().stream())
            .anyMatch(node -> node.name().equals(PREFIX + source));
    return taken ? PREFIX + topic + "-" : PREFIX;
  }

  /** The names of the two sinks after a processor. */
  record Sinks(String outputs, String deadLetters) {
    private Topology addTo(
        Topology topology, String parent, String outputTopic, String deadLetterTopic) {
      addSink(topology, outputs, outputTopic, parent);
      return addSink(topology, deadLetters, deadLetterTopic, parent);
    }

    void write(ProcessorContext<byte[], Outcome> context, Outcome outcome) {
      forward(context, outcome, outcome instanceof Outcome.Output ? outputs : deadLetters);
    }
  }

  /**
   * The tag step and the decode step. A processor for each would copy every record's headers twice.
   */
  private static final class Decode extends ContextualProcessor<byte[], byte[], byte[], Outcome> {
    private final Translator translator;
    private final Consumer<Outcome> observer;
    private final Sinks sinks;

    Decode(Translator translator, Consumer<Outcome> observer, Sinks sinks) {
      this.sinks = sinks;
      this.translator = translator;
      this.observer = observer;
    }

    @Override
    public void process(Record<byte[], byte[]> record) {
      RecordMetadata place = context().recordMetadata().orElseThrow();
      Outcome outcome =
          translator.live(Input.of(record, place, null), context().currentSystemTimeMs());
      observer.accept(outcome);
      sinks.write(context(), outcome);
    }
  }
}
