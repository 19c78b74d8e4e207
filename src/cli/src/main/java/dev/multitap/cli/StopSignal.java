package dev.multitap.cli;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * Lets a command finish what it has begun, and give its counts, before a signal ends the process.
 */
final class StopSignal implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(40);

  private final CompletableFuture<Boolean> finished = new CompletableFuture<>();
  private final Lifetime lifetime = new Lifetime(false);
  private volatile boolean received;

  StopSignal() {
    lifetime.own(
        () -> {
          received = true;
          finished.get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
        });
  }

  boolean received() {
    return received;
  }

  @Override
  public void close() {
    finished.complete(true);
    lifetime.close();
  }
}
