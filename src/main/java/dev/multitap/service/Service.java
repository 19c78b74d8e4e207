package dev.multitap.service;

import dev.multitap.cluster.ClientSettings;
import dev.multitap.cluster.Cluster;
import dev.multitap.cluster.ServiceGroup;
import dev.multitap.cluster.SinkChecks;
import dev.multitap.envelope.DialectChoice;
import dev.multitap.pipeline.Config;
import dev.multitap.pipeline.Limits;
import dev.multitap.pipeline.Nodes;
import dev.multitap.pipeline.SettingsException;
import dev.multitap.pipeline.Tagger;
import io.micrometer.core.instrument.Counter;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.Topology;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The running process. It makes progress, or it says why not. */
public final class Service implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Service.class);
  private static final Duration LOOK_PERIOD = Duration.ofSeconds(2);
  private static final Duration PING_TIMEOUT = Duration.ofSeconds(4);
  private static final Duration STOP_TIMEOUT = Duration.ofSeconds(20);

  /** After a failure there is nothing to commit, and a thread may be stuck for good. */
  private static final Duration FAILED_STOP_TIMEOUT = Duration.ofSeconds(5);

  private final Config config;
  private final PrometheusMeterRegistry registry =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
  private final Health health = new Health();
  private final CompletableFuture<Optional<Throwable>> end = new CompletableFuture<>();
  private final Watchdog watchdog = new Watchdog(this::fail);
  private final Tagger tagger;
  private final Tally tally;
  private final @Nullable Endpoints endpoints;
  private final @Nullable Metrics metrics;
  private @Nullable Cluster cluster;
  private @Nullable Engine engine;

  /** Starts to answer probes, and needs no broker for that. */
  public Service(Config config) {
    if ("streams".equalsIgnoreCase(config.kafka().resolved(StreamsConfig.GROUP_PROTOCOL_CONFIG))) {
      throw new SettingsException(
          "With group.protocol=streams, Kafka Streams makes its own consumer, whose polls Multitap"
              + " cannot bound; remove that setting.");
    }
    this.config = config;
    if (config.presses() != null) {
      config.requireWrapping("The gatherer of presses");
    }
    DialectChoice dialects = config.loadDialects();
    tagger = new Tagger(config, dialects);
    tally = new Tally(registry, dialects.dialects());
    endpoints =
        config.http() == null ? null : new Endpoints(config.http(), health, registry::scrape);
    metrics = endpoints == null ? null : new Metrics(registry, health);
  }

  /** Waits for a broker, creates the topics that are missing, and starts decoding. */
  public void start() {
    // A pipe can be read only once, so it is not watched.
    Optional.ofNullable(config.dialectFile())
        .filter(Files::isRegularFile)
        .ifPresent(this::watchDialects);
    Cluster connected = awaitBroker();
    GroupGuard groupGuard = new GroupGuard(connected);
    groupGuard.beforeJoining();
    Limits limits = prepareTopics(connected);
    Topology topology = Nodes.addTo(new Topology(), config, tagger, limits, tally::count);
    PressWatermarks watermarks = null;
    Limits smallest = limits;
    if (config.presses() != null) {
      PressGathering presses =
          new PressGathering(connected, config.presses().topic(), tagger, tally, registry);
      Nodes.addGathererTo(topology, presses.gathering());
      watermarks = presses.watermarks();
      watchdog.every(PressWatermarks.PERIOD, watermarks::askBroker);
      smallest =
          presses.gathering().limits().outputBytes() < limits.outputBytes()
              ? presses.gathering().limits()
              : limits;
    }
    warnOfLostOffsets(connected);
    TopicGuard topicGuard = new TopicGuard(connected.topics(), config.topics());
    StallDetector stallDetector = new StallDetector(connected, health, registry);

    Properties properties = ClientSettings.streams(config, smallest);
    properties.putIfAbsent(StreamsConfig.CLIENT_ID_CONFIG, groupGuard.newClientId());
    Counter expired =
        Counter.builder("multitap.input.expired")
            .description("Offsets of the input that were deleted before they were read.")
            .register(registry);
    KafkaStreams streams =
        new KafkaStreams(
            topology,
            properties,
            new StreamsClients(new InputInspector(config, tagger), health, expired, watermarks));
    Engine started = new Engine(streams, config, health, this::fail);
    synchronized (this) {
      engine = started;
      started.start();
    }

    watchdog.every(LOOK_PERIOD, () -> ping(connected));
    watchdog.every(LOOK_PERIOD, topicGuard::look);
    watchdog.every(LOOK_PERIOD, groupGuard::look);
    watchdog.every(LOOK_PERIOD, () -> stallDetector.look(started.partitionsByThread()));
    watchdog.every(Duration.ofMinutes(1), tally::logNewDeadLetters);
    if (metrics != null) {
      metrics.follow(streams, connected, watchdog);
    }
  }

  /** Returns once the service is closed, or throws what stopped it. */
  public void await() {
    end.join()
        .ifPresent(
            error -> {
              throw error instanceof RuntimeException known ? known : new KafkaException(error);
            });
  }

  /** Commits, and leaves the group so that others take over at once. */
  @Override
  public synchronized void close() {
    boolean failed = !health.isLive();
    health.end();
    watchdog.close();
    if (engine != null) {
      engine.stop(failed ? FAILED_STOP_TIMEOUT : STOP_TIMEOUT);
    }
    if (cluster != null) {
      cluster.close();
    }
    if (endpoints != null && metrics != null) {
      endpoints.close();
      metrics.close();
    }
    if (end.complete(Optional.empty()) && engine != null) {
      LOG.info("Stopped.");
    }
  }

  private void watchDialects(Path file) {
    DialectReloader reloader =
        new DialectReloader(
            config,
            file,
            registry,
            fresh -> {
              tally.expect(fresh.dialects());
              tagger.use(fresh);
            });
    watchdog.every(Duration.ofSeconds(1), reloader::look);
  }

  private Cluster awaitBroker() {
    Cluster connected =
        Cluster.await(config, reason -> health.raise(Health.Concern.BROKER, reason));
    health.clear(Health.Concern.BROKER, "Kafka answers.");
    synchronized (this) {
      cluster = connected;
    }
    return connected;
  }

  private Limits prepareTopics(Cluster connected) {
    connected.topics().ensureInput(config.inputTopic());
    connected.topics().ensure(config.outputTopic());
    connected.topics().ensure(config.deadLetterTopic());
    SinkChecks.warnOfOutput(connected);
    return SinkChecks.limits(connected, config.outputTopic(), config.deadLetterTopic());
  }

  /** A new pipeline has no offsets either, but then its output is empty. */
  private void warnOfLostOffsets(Cluster connected) {
    for (String topic : config.sourceTopics()) {
      Collection<ServiceGroup.Position> positions = connected.group().positions(topic).values();
      long lag = positions.stream().mapToLong(ServiceGroup.Position::lag).sum();
      if (lag > 0
          && positions.stream().allMatch(position -> position.committed() < 0)
          && connected
              .topics()
              .offsets(connected.topics().get(config.outputTopic()), OffsetSpec.latest())
              .values()
              .stream()
              .anyMatch(end -> end > 0)) {
        LOG.warn(
            "The group {} has no offsets in {}, though {} has been written to. If Kafka has"
                + " forgotten them, up to {} records are now decoded a second time.",
            connected.group().id(),
            topic,
            config.outputTopic(),
            lag);
      }
    }
  }

  /** Streams has no state for a lost broker. */
  private void ping(Cluster connected) {
    try {
      connected.ping(PING_TIMEOUT);
      health.clear(Health.Concern.BROKER, "Kafka answers again.");
    } catch (KafkaException e) {
      health.raise(Health.Concern.BROKER, "Kafka does not answer; waiting for it.");
    }
  }

  /** A check that is cut short by a clean stop is no failure. */
  private void fail(Throwable error) {
    if (health.isLive()) {
      health.end();
      end.complete(Optional.of(error));
    }
  }
}
