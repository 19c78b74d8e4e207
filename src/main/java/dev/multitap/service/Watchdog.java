package dev.multitap.service;

import static java.util.Objects.requireNonNullElse;

import dev.multitap.cluster.Cluster;
import dev.multitap.keypad.ErrorCode;
import dev.multitap.pipeline.SettingsException;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.kafka.common.KafkaException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Looks at the broker and the tally every few seconds. Streams has no state for a lost broker, and
 * a line for each dead letter would flood the log.
 */
final class Watchdog implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Watchdog.class);
  private static final Duration PERIOD = Duration.ofSeconds(2);
  private static final Duration PING_TIMEOUT = Duration.ofSeconds(4);
  private static final Duration SUMMARY_PERIOD = Duration.ofMinutes(1);

  private final Cluster cluster;
  private final Tally tally;
  private final ScheduledExecutorService timer = Executors.newScheduledThreadPool(3);
  private final Map<ErrorCode, Long> reported = new EnumMap<>(ErrorCode.class);
  private volatile boolean brokerAnswers = true;

  Watchdog(Cluster cluster, Tally tally) {
    this.cluster = cluster;
    this.tally = tally;
    every(PERIOD, this::ping);
    every(SUMMARY_PERIOD, this::summarize);
  }

  boolean brokerAnswers() {
    return brokerAnswers;
  }

  /** Hands over the lag every few seconds while the broker answers. */
  void followLag(Consumer<Map<Integer, Long>> listener) {
    every(
        PERIOD,
        () -> {
          try {
            listener.accept(brokerAnswers ? cluster.group().lag() : Map.of());
          } catch (KafkaException | SettingsException e) {
            listener.accept(Map.of());
          }
        });
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The tasks run until close.
  private void every(Duration period, Runnable task) {
    timer.scheduleWithFixedDelay(task, period.toMillis(), period.toMillis(), TimeUnit.MILLISECONDS);
  }

  private void ping() {
    boolean answered = brokerAnswers;
    try {
      cluster.ping(PING_TIMEOUT);
      brokerAnswers = true;
    } catch (KafkaException e) {
      brokerAnswers = false;
    }
    if (answered != brokerAnswers && !timer.isShutdown()) {
      LOG.warn(brokerAnswers ? "Kafka answers again." : "Kafka does not answer; waiting for it.");
    }
  }

  private void summarize() {
    Map<ErrorCode, Long> fresh = new EnumMap<>(ErrorCode.class);
    tally.rejections.forEach(
        (code, counter) -> {
          long total = counter.sum();
          long before = requireNonNullElse(reported.put(code, total), 0L);
          if (total > before) {
            fresh.put(code, total - before);
          }
        });
    if (!fresh.isEmpty()) {
      LOG.warn("Dead letters in the last minute: {}. See `multitap read --dead-letters`.", fresh);
    }
  }

  @Override
  public void close() {
    timer.shutdownNow();
  }
}
