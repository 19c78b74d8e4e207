package dev.multitap.service;

import dev.multitap.pipeline.Config;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.InvalidTxnStateException;
import org.apache.kafka.common.errors.TransactionAbortableException;
import org.apache.kafka.streams.CloseOptions;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Kafka Streams, running the topology. */
record Engine(KafkaStreams streams, Config config, Health health, Consumer<Throwable> onFailure) {
  private static final Logger LOG = LoggerFactory.getLogger(Engine.class);

  /**
   * A broker that comes back may refuse a transaction that timed out meanwhile, which Streams takes
   * as fatal. Any other fault may last, and a new thread would only meet it again. That includes a
   * missing right, which the producer also reports as abortable.
   */
  static boolean isRefusedTransaction(Throwable error) {
    List<Throwable> causes = ExceptionUtils.getThrowableList(error);
    return causes.stream()
            .anyMatch(
                cause ->
                    cause instanceof InvalidTxnStateException
                        || cause instanceof TransactionAbortableException)
        && causes.stream().noneMatch(AuthorizationException.class::isInstance);
  }

  void start() {
    streams.setUncaughtExceptionHandler(this::onThreadFailure);
    streams.setStateListener(this::onChange);
    streams.start();
  }

  /** The partitions that each of this instance's threads holds. */
  List<Set<TopicPartition>> partitionsByThread() {
    return streams.metadataForLocalThreads().stream()
        .map(
            thread ->
                thread.activeTasks().stream()
                    .flatMap(task -> task.topicPartitions().stream())
                    .collect(Collectors.toSet()))
        .toList();
  }

  /** Commits, and leaves the group so that others take over at once. */
  void stop(Duration timeout) {
    streams.close(
        CloseOptions.timeout(timeout)
            .withGroupMembershipOperation(CloseOptions.GroupMembershipOperation.LEAVE_GROUP));
  }

  private void onChange(KafkaStreams.State state, KafkaStreams.State before) {
    if (state == KafkaStreams.State.RUNNING) {
      health.clear(
          Health.Concern.STREAMS,
          "Decoding "
              + config.inputTopic()
              + " to "
              + config.outputTopic()
              + ", with dead letters in "
              + config.deadLetterTopic()
              + (config.presses() == null ? "" : " and presses from " + config.presses().topic())
              + ".");
    } else if (before == KafkaStreams.State.RUNNING && state == KafkaStreams.State.REBALANCING) {
      health.raise(Health.Concern.STREAMS, "Rebalancing.");
    } else if (state == KafkaStreams.State.ERROR) {
      onFailure.accept(new KafkaException("Kafka Streams has stopped"));
    }
  }

  private StreamThreadExceptionResponse onThreadFailure(Throwable error) {
    if (isRefusedTransaction(error)) {
      LOG.warn(
          "Kafka refused a transaction ({}); going on from the last commit.",
          ExceptionUtils.getRootCause(error).getClass().getSimpleName());
      return StreamThreadExceptionResponse.REPLACE_THREAD;
    }
    onFailure.accept(error);
    return StreamThreadExceptionResponse.SHUTDOWN_CLIENT;
  }
}
