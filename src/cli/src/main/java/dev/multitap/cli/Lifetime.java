package dev.multitap.cli;

import java.util.ArrayDeque;
import java.util.Deque;
import org.slf4j.LoggerFactory;

/** What a long-running command has opened. It is closed, last first, at the end or on a signal. */
final class Lifetime implements AutoCloseable {
  private final Deque<AutoCloseable> opened = new ArrayDeque<>();
  private final Thread onSignal;
  private volatile boolean signalled;

  /** For a server, a signal is the way to stop, so it exits with 0. */
  Lifetime(boolean server) {
    onSignal =
        new Thread(
            () -> {
              signalled = true;
              closeAll();
              if (server) {
                Runtime.getRuntime().halt(ExitCode.SUCCESS);
              }
            });
    Runtime.getRuntime().addShutdownHook(onSignal);
  }

  synchronized <T extends AutoCloseable> T own(T resource) {
    opened.push(resource);
    return resource;
  }

  @Override
  public void close() {
    closeAll();
    if (!signalled) {
      Runtime.getRuntime().removeShutdownHook(onSignal);
    }
  }

  private synchronized void closeAll() {
    while (!opened.isEmpty()) {
      try {
        opened.pop().close();
      } catch (Exception e) {
        LoggerFactory.getLogger(Lifetime.class)
            .warn("Could not shut down cleanly: {}", e.toString());
      }
    }
  }
}
