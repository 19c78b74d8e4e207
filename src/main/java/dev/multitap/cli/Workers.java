package dev.multitap.cli;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * Makes pages on all cores, and writes each as soon as those before it are written. The thread that
 * submits them writes none, so it may wait for input meanwhile.
 */
final class Workers implements AutoCloseable {
  /** More would only fill the heap with pages that wait for the one writer. */
  private static final int MAX_THREADS = 16;

  private final int threads = Math.min(MAX_THREADS, Runtime.getRuntime().availableProcessors());
  private final ExecutorService pool = Executors.newFixedThreadPool(threads);

  /** The writing of the latest pages, in a ring that bounds how many there are at once. */
  private final CompletableFuture<?>[] recent = new CompletableFuture<?>[threads + 4];

  private CompletableFuture<?> last = CompletableFuture.completedFuture(null);
  private long submitted;

  void submit(Supplier<Page> work) {
    int slot = (int) (submitted % recent.length);
    if (submitted++ == 0) {
      // Most runs have one batch, and end sooner without a thread.
      work.get().write();
      return;
    }
    if (last.isDone()) {
      await(last);
    } else if (recent[slot] != null) {
      await(recent[slot]);
    }
    last =
        CompletableFuture.supplyAsync(work, pool)
            .thenAcceptBoth(last, (page, done) -> page.write());
    recent[slot] = last;
  }

  /** Waits until every page is written. */
  @Override
  public void close() {
    try {
      await(last);
    } finally {
      pool.shutdownNow();
    }
  }

  /** A failure is thrown as it was, and only once. */
  private void await(CompletableFuture<?> writing) {
    try {
      writing.join();
    } catch (CompletionException e) {
      last = CompletableFuture.completedFuture(null);
      throw ExceptionUtils.<RuntimeException>asRuntimeException(e.getCause());
    }
  }
}
