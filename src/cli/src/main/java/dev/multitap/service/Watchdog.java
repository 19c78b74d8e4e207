package dev.multitap.service;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.kafka.common.KafkaException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs the service's periodic checks, each on its own thread, since any of them may wait for Kafka.
 */
final class Watchdog implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Watchdog.class);

  private final List<ScheduledExecutorService> timers = new ArrayList<>();
  private final Consumer<Throwable> onFailure;

  Watchdog(Consumer<Throwable> onFailure) {
    this.onFailure = onFailure;
  }

  /**
   * A check that Kafka does not answer is tried again. Whatever else it throws ends the service.
   */
  @SuppressWarnings("FutureReturnValueIgnored") // The checks run until close.
  synchronized void every(Duration period, Runnable check) {
    ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    timers.add(timer);
    timer.scheduleWithFixedDelay(
        () -> {
          try {
            check.run();
          } catch (KafkaException e) {
            LOG.debug("A check got no answer.", e);
          } catch (RuntimeException | Error e) {
            onFailure.accept(e);
          }
        },
        period.toMillis(),
        period.toMillis(),
        TimeUnit.MILLISECONDS);
  }

  @Override
  public synchronized void close() {
    timers.forEach(ScheduledExecutorService::shutdownNow);
  }
}
