package dev.multitap.service;

import static java.util.Objects.requireNonNullElse;

import dev.multitap.cluster.Cluster;
import dev.multitap.cluster.ClusterException;
import dev.multitap.topics.PendingCount;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.jvm.JvmGcMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.kafka.KafkaStreamsMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.streams.KafkaStreams;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The metrics that cost something to gather, and so exist only where they are served. */
final class Metrics implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Metrics.class);
  private static final Duration PENDING_PERIOD = Duration.ofSeconds(5);

  private final MeterRegistry registry;
  private final JvmGcMetrics collections = new JvmGcMetrics();
  private volatile @Nullable KafkaStreamsMetrics streamsMetrics;
  private boolean mayReadDeadLetters = true;

  Metrics(MeterRegistry registry, Health health) {
    this.registry = registry;
    Stream.of(
            collections,
            new JvmMemoryMetrics(),
            new JvmThreadMetrics(),
            new ProcessorMetrics(),
            new UptimeMetrics())
        .forEach(binder -> binder.bindTo(registry));
    Gauge.builder("multitap.build", () -> 1)
        .description("Always 1. The label is Multitap's version.")
        .tag(
            "version",
            requireNonNullElse(getClass().getPackage().getImplementationVersion(), "unknown"))
        .register(registry);
    Gauge.builder("multitap.ready", () -> health.whyNotReady().isEmpty() ? 1 : 0)
        .description("1 while /health/ready answers 200.")
        .register(registry);
  }

  void follow(KafkaStreams streams, Cluster cluster, Watchdog watchdog) {
    KafkaStreamsMetrics bound = new KafkaStreamsMetrics(streams);
    bound.bindTo(registry);
    streamsMetrics = bound;
    PendingCount count = new PendingCount(cluster);
    LabelledGauge pending =
        new LabelledGauge(
            registry,
            "multitap.dead.letters.pending",
            "code",
            "Dead letters of this pipeline that await a redrive.");
    watchdog.every(PENDING_PERIOD, () -> pending.show(countIfPossible(count)));
  }

  /** No trouble with this count may stop the decoding. */
  private Map<String, Long> countIfPossible(PendingCount count) {
    try {
      return count.update();
    } catch (AuthorizationException e) {
      if (mayReadDeadLetters) {
        LOG.warn(
            "Without Read on the dead letters and their marks, there is no metric of those"
                + " pending.");
      }
      mayReadDeadLetters = false;
    } catch (KafkaException | ClusterException | IllegalArgumentException e) {
      LOG.debug("Cannot count the pending dead letters.", e);
    }
    return Map.of();
  }

  @Override
  public void close() {
    collections.close();
    KafkaStreamsMetrics bound = streamsMetrics;
    if (bound != null) {
      bound.close();
    }
  }
}
