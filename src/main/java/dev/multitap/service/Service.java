package dev.multitap.service;

import dev.multitap.cluster.ClientSettings;
import dev.multitap.cluster.Cluster;
import dev.multitap.cluster.SinkChecks;
import dev.multitap.pipeline.InternalSettings;
import dev.multitap.pipeline.Limits;
import dev.multitap.pipeline.Nodes;
import dev.multitap.pipeline.Settings;
import dev.multitap.pipeline.SettingsException;
import dev.multitap.pipeline.Tagger;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InvalidTxnStateException;
import org.apache.kafka.common.errors.TransactionAbortableException;
import org.apache.kafka.streams.CloseOptions;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Internal: the topology, running. */
public final class Service implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Service.class);
  private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(20);

  private final KafkaStreams streams;
  private final Watchdog watchdog;
  private final @Nullable Endpoints endpoints;
  private final CompletableFuture<Optional<Throwable>> failure = new CompletableFuture<>();

  private Service(Cluster cluster) {
    Settings settings = cluster.settings();
    List.of(settings.inputTopic(), settings.outputTopic(), settings.deadLetterTopic())
        .forEach(cluster.topics()::ensure);
    SinkChecks.checkAges(cluster);
    Limits limits = SinkChecks.limits(cluster, settings.outputTopic(), settings.deadLetterTopic());
    Tally tally = new Tally(settings.dialects());
    Tagger tagger = new Tagger(settings);
    streams =
        new KafkaStreams(
            Nodes.addTo(new Topology(), settings, tagger, limits, tally::count),
            ClientSettings.streams(settings, limits),
            new StreamsClients(tagger));
    watchdog = new Watchdog(cluster, tally);
    try {
      endpoints =
          new InternalSettings(settings)
              .http()
              .map(address -> new Endpoints(address, streams, watchdog, tally))
              .orElse(null);
    } catch (SettingsException e) {
      watchdog.close();
      streams.close();
      throw e;
    }
  }

  /** Creates the topics that are missing, and starts decoding. */
  public static Service start(Cluster cluster) {
    Service service = new Service(cluster);
    Settings settings = cluster.settings();
    service.streams.setUncaughtExceptionHandler(service::onThreadFailure);
    service.streams.setStateListener(
        (state, before) -> {
          if (state == KafkaStreams.State.RUNNING) {
            LOG.info(
                "Decoding {} to {}, with dead letters in {}.",
                settings.inputTopic(),
                settings.outputTopic(),
                settings.deadLetterTopic());
          } else if (before == KafkaStreams.State.RUNNING
              && state == KafkaStreams.State.REBALANCING) {
            LOG.info("Rebalancing.");
          } else if (state == KafkaStreams.State.ERROR) {
            service.failure.complete(Optional.of(new KafkaException("Kafka Streams has stopped")));
          }
        });
    service.streams.start();
    return service;
  }

  /**
   * A broker that comes back may refuse a transaction that timed out meanwhile, which Streams takes
   * as fatal. Any other fault may last, and a new thread would only meet it again.
   */
  private StreamThreadExceptionResponse onThreadFailure(Throwable error) {
    Throwable cause = ExceptionUtils.getRootCause(error);
    if (cause instanceof InvalidTxnStateException
        || cause instanceof TransactionAbortableException) {
      LOG.warn("Kafka refused a transaction; going on from the last commit.");
      return StreamThreadExceptionResponse.REPLACE_THREAD;
    }
    failure.complete(Optional.of(error));
    return StreamThreadExceptionResponse.SHUTDOWN_CLIENT;
  }

  /** Returns once the service is closed, or throws what stopped it. */
  public void await() {
    Optional<Throwable> error = failure.join();
    if (error.isPresent()) {
      throw new KafkaException(error.get());
    }
  }

  /** Commits, and leaves the group so that others take over at once. */
  @Override
  public void close() {
    watchdog.close();
    streams.close(
        CloseOptions.timeout(CLOSE_TIMEOUT)
            .withGroupMembershipOperation(CloseOptions.GroupMembershipOperation.LEAVE_GROUP));
    if (endpoints != null) {
      endpoints.close();
    }
    if (failure.complete(Optional.empty())) {
      LOG.info("Stopped.");
    }
  }
}
