package dev.multitap.batch;

import dev.multitap.files.Feed;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * All the threads on the way through a file. They keep the order of what they make, and whatever
 * one of them throws is thrown again to the caller.
 */
public final class Workers implements AutoCloseable {
  /** More would only fill the heap with results that wait for their turn. */
  private static final int MAX_THREADS = 16;

  private static final long PATIENCE_MILLIS = 50;

  private final int threads = Math.min(MAX_THREADS, Runtime.getRuntime().availableProcessors());
  private final ExecutorService pool = Executors.newFixedThreadPool(threads, this::newThread);
  private final List<Thread> pullers = new ArrayList<>();

  /** With the heap full, a thread may be unable to hand an Error on in any other way. */
  private volatile @Nullable Throwable fatal;

  /** Applies a step to each value of a feed, on all cores. */
  public <A, B> Feed<B> map(Feed<A> input, Function<A, B> step) {
    return map(input, step, () -> null);
  }

  /** While the input keeps it waiting, this feed gives what {@code meanwhile} does, unless null. */
  <A, B> Feed<B> map(Feed<A> input, Function<A, B> step, Supplier<@Nullable B> meanwhile) {
    BlockingQueue<Future<Optional<B>>> results = new ArrayBlockingQueue<>(threads + 4);
    Thread puller = newThread(() -> pull(input, step, results));
    pullers.add(puller);
    puller.start();
    return () -> take(results, meanwhile);
  }

  private <A, B> void pull(
      Feed<A> input, Function<A, B> step, BlockingQueue<Future<Optional<B>>> results) {
    try {
      CompletableFuture<Optional<B>> end = new CompletableFuture<>();
      try {
        for (A next; (next = input.next()) != null; ) {
          A value = next;
          results.put(pool.submit(() -> Optional.of(step.apply(value))));
        }
        end.complete(Optional.empty());
      } catch (IOException | RuntimeException e) {
        // It takes its turn, so that all that was whole before it comes out.
        end.completeExceptionally(e);
      }
      results.put(end);
    } catch (InterruptedException closed) {
      Thread.currentThread().interrupt();
    }
  }

  private <B> @Nullable B take(
      BlockingQueue<Future<Optional<B>>> results, Supplier<@Nullable B> meanwhile)
      throws IOException {
    Future<Optional<B>> result = null;
    while (fatal == null) {
      try {
        Future<Optional<B>> next =
            result == null ? results.poll(PATIENCE_MILLIS, TimeUnit.MILLISECONDS) : result;
        if (next != null) {
          result = next;
          return next.get(PATIENCE_MILLIS, TimeUnit.MILLISECONDS).orElse(null);
        }
        B filler = meanwhile.get();
        if (filler != null) {
          return filler;
        }
      } catch (TimeoutException stillWorking) {
        // Its thread may have died of an Error, which the loop looks for.
      } catch (ExecutionException e) {
        throw ExceptionUtils.<RuntimeException>asRuntimeException(e.getCause());
      } catch (InterruptedException e) {
        throw new InterruptedIOException();
      }
    }
    throw ExceptionUtils.<RuntimeException>asRuntimeException(fatal);
  }

  /** A thread that is reading a pipe cannot be stopped, and must not keep the process alive. */
  private Thread newThread(Runnable work) {
    Thread thread = new Thread(work);
    thread.setDaemon(true);
    thread.setUncaughtExceptionHandler((dead, error) -> fatal = error);
    return thread;
  }

  @Override
  public void close() {
    pullers.forEach(Thread::interrupt);
    pool.shutdownNow();
  }
}
