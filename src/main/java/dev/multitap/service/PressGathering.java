package dev.multitap.service;

import static java.util.Objects.requireNonNull;

import dev.multitap.cluster.Cluster;
import dev.multitap.cluster.SinkChecks;
import dev.multitap.pipeline.Config;
import dev.multitap.pipeline.Gathering;
import dev.multitap.pipeline.SettingsException;
import dev.multitap.pipeline.Tagger;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.concurrent.atomic.LongAdder;

/** The service's part in gathering presses: the checks before it, its clock and its metrics. */
final class PressGathering {
  private final PressWatermarks watermarks;
  private final Gathering gathering;

  PressGathering(
      Cluster cluster, String topic, Tagger tagger, Tally tally, MeterRegistry registry) {
    Config config = cluster.config();
    int partitions = cluster.topics().ensureInput(topic);
    String changelog = Gathering.changelogOf(cluster.group().id());
    if (cluster
        .topics()
        .find(changelog)
        .filter(found -> found.partitions().size() != partitions)
        .isPresent()) {
      throw new SettingsException(
          topic
              + " has "
              + partitions
              + " partitions, but its open messages were stored for another number. Stop all"
              + " instances while nobody is typing, and delete the topic "
              + changelog
              + ".");
    }
    Gathering.Counts counts = new Gathering.Counts();
    watermarks = new PressWatermarks(cluster.topics(), topic);
    gathering =
        new Gathering(
            config,
            tagger,
            partitions,
            SinkChecks.limits(cluster, config.inputTopic(), config.deadLetterTopic()),
            tally::count,
            counts,
            watermarks::readUpTo);
    FunctionCounter.builder("multitap.presses", counts.events(), LongAdder::doubleValue)
        .description("Records of the topic of presses that this instance has read.")
        .register(registry);
    FunctionCounter.builder("multitap.presses.skipped", counts.skipped(), LongAdder::doubleValue)
        .description("Those of them that were neither a press nor an end.")
        .register(registry);
    Gauge.builder(
            "multitap.open.messages",
            () -> counts.open().values().stream().mapToInt(Integer::intValue).sum())
        .description("Messages that are still being typed, in this instance's partitions.")
        .register(registry);
    Gauge.builder("multitap.open.messages.limit", () -> requireNonNull(config.presses()).maxOpen())
        .description("How many messages may be open in all instances together.")
        .register(registry);
  }

  Gathering gathering() {
    return gathering;
  }

  PressWatermarks watermarks() {
    return watermarks;
  }
}
