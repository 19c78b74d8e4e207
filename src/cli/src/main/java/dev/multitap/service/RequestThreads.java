package dev.multitap.service;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/**
 * A few threads for HTTP requests. The JDK's server holds a thread until a request is complete, so
 * when all are taken, the oldest request is dropped. A probe then never waits behind stuck clients.
 */
final class RequestThreads implements Executor, AutoCloseable {
  private static final int THREADS = 16;

  private final ExecutorService pool = Executors.newFixedThreadPool(THREADS);
  private final Deque<Future<?>> unfinished = new ArrayDeque<>();

  @Override
  public synchronized void execute(Runnable request) {
    unfinished.removeIf(Future::isDone);
    if (unfinished.size() == THREADS) {
      // Interrupting a thread closes the connection that it is reading.
      unfinished.remove().cancel(true);
    }
    unfinished.add(pool.submit(request));
  }

  @Override
  public void close() {
    pool.shutdownNow();
  }
}
