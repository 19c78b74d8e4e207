package dev.multitap.batch;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * Does jobs on all cores. Each gives a second step, such as writing its results, which is taken as
 * soon as those of the jobs before it have been. The thread that submits them may wait for input
 * meanwhile.
 */
final class Workers implements AutoCloseable {
  /** More would only fill the heap with results that wait for their turn. */
  private static final int MAX_THREADS = 16;

  private final int threads = Math.min(MAX_THREADS, Runtime.getRuntime().availableProcessors());
  private final ExecutorService pool = Executors.newFixedThreadPool(threads);

  /** The latest jobs, in a ring that bounds how many there are at once. */
  private final CompletableFuture<?>[] recent = new CompletableFuture<?>[threads + 4];

  private CompletableFuture<?> last = CompletableFuture.completedFuture(null);
  private long submitted;

  synchronized void submit(Supplier<Runnable> work) {
    int slot = (int) (submitted % recent.length);
    if (submitted++ == 0) {
      // Most runs have one batch, and end sooner without a thread.
      work.get().run();
      return;
    }
    if (last.isDone()) {
      await(last);
    } else if (recent[slot] != null) {
      await(recent[slot]);
    }
    last =
        CompletableFuture.supplyAsync(work, pool).thenAcceptBoth(last, (step, done) -> step.run());
    recent[slot] = last;
  }

  /** Waits until every job is done. */
  @Override
  public synchronized void close() {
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
