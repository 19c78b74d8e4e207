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
  public static Topology addGathererTo(Topology topology, Gathering gathering) {
    Config config = gathering.config();
    String topic = gathering.presses().topic();
    String prefix = unusedPrefix(topology, "read-presses", topic);
    String store = Gathering.storeName(prefix);
    Sinks sinks = new Sinks(prefix + "write-keys", prefix + "write-refused-presses");
    addSource(topology, prefix + "read-presses", topic)
        .addProcessor(
            prefix + "gather",
            () -> new GatherProcessor(gathering, store, sinks),
            prefix + "read-presses")
        .addStateStore(
            Stores.keyValueStoreBuilder(
                    Stores.inMemoryKeyValueStore(store), Serdes.String(), Serdes.ByteArray())
                .withCachingEnabled()
                .withLoggingEnabled(Gathering.CHANGELOG_SETTINGS),
            prefix + "gather");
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
      Serializer<Outcome> values = (topic, outcome) -> outcome.value();
      OutcomePartitioner partitioner = new OutcomePartitioner();
      return topology
          .addSink(outputs, outputTopic, new ByteArraySerializer(), values, partitioner, parent)
          .addSink(
              deadLetters, deadLetterTopic, new ByteArraySerializer(), values, partitioner, parent);
    }

    void write(ProcessorContext<byte[], Outcome> context, Outcome outcome) {
      context.forward(
          new Record<>(outcome.key(), outcome, outcome.timestamp(), outcome.headers()),
          outcome instanceof Outcome.Output ? outputs : deadLetters);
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
