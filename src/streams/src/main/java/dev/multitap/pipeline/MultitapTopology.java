package dev.multitap.pipeline;

import dev.multitap.keypad.Result;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.processor.api.ContextualFixedKeyProcessor;
import org.apache.kafka.streams.processor.api.FixedKeyProcessorSupplier;
import org.apache.kafka.streams.processor.api.FixedKeyRecord;

/** The pipeline: read key sequences, tag their dialect, decode, and write text or a dead letter. */
public final class MultitapTopology {

  private MultitapTopology() {}

  /**
   * Adds the pipeline to a topology, new or your own, and returns that topology. It needs no
   * default serdes and no state store. The topics must exist, and take records of the settings'
   * {@code max.request.size}. Start from {@link Settings#kafka()} to run it exactly-once. A
   * topology may hold several pipelines, each with its own input topic.
   */
  public static Topology addTo(Topology topology, Settings settings) {
    Config config = settings.config;
    return Nodes.addTo(topology, config, settings.tagger, Limits.ofProducer(config), outcome -> {});
  }

  /**
   * Adds the gatherer of presses to a topology, and returns that topology. It reads {@code
   * multitap.presses.topic}, which must have {@code multitap.partitions} partitions, and writes
   * each finished message to the input topic. It keeps its open messages in a store in memory, with
   * a changelog, and writes previews if the settings name their topic.
   *
   * @throws SettingsException if the settings name no topic of presses
   */
  public static Topology addGathererTo(Topology topology, Settings settings) {
    Config config = settings.config;
    if (settings.pressFormat == null) {
      throw new SettingsException("There are no presses to gather; set multitap.presses.topic.");
    }
    return Nodes.addGathererTo(
        topology,
        new PressTasks(
            config,
            settings.tagger,
            settings.pressFormat,
            config.partitions(),
            Limits.ofProducer(config),
            Limits.ofProducer(config),
            letter -> {},
            new PressTasks.Counts(),
            null,
            (message, partition) -> false));
  }

  /**
   * A step for your own stream's {@code processValues}, which turns each value into a {@link
   * Result}. It finds the dialect and the keys as the pipeline does. A null value stays null, and
   * one that does not meet {@code multitap.where} becomes null.
   */
  public static <K> FixedKeyProcessorSupplier<K, byte[], Result> decoder(Settings settings) {
    Tagger tagger = settings.tagger;
    return () ->
        new ContextualFixedKeyProcessor<>() {
          @Override
          public void process(FixedKeyRecord<K, byte[]> record) {
            context()
                .forward(record.withValue(tagger.tag(record.headers(), record.value()).decode()));
          }
        };
  }
}
