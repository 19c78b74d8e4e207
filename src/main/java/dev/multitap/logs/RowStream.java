package dev.multitap.logs;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Hands batches to a sink, one at a time, with presses gathered into messages. A pipe that falls
 * silent brings no later press to end them, so there a timer does.
 */
final class RowStream implements AutoCloseable {
  private static final long TICK_MILLIS = 100;
  private static final int ROWS_PER_BATCH = 256;

  private final Gatherer gatherer;
  private final long idleNanos;
  private final Consumer<Batch> sink;
  private @Nullable ScheduledExecutorService timer;
  private long lastPressNanos;
  private @Nullable RuntimeException timerFailure;
  private boolean closed;

  RowStream(Layout layout, DialectChoice choice, Consumer<Batch> sink) {
    this.gatherer = new Gatherer(layout, choice);
    this.idleNanos = layout.idle().toNanos();
    this.sink = sink;
  }

  synchronized void addMessages(Batch batch) {
    if (timerFailure != null) {
      throw timerFailure;
    }
    sink.accept(batch);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The task keeps its own failure.
  synchronized void addPresses(List<? extends Row> rows, boolean fromPipe) throws IOException {
    try {
      gatherer.add(rows);
    } finally {
      handOn();
    }
    if (rows.stream().anyMatch(Row.Message.class::isInstance)) {
      lastPressNanos = System.nanoTime();
    }
    if (fromPipe && timer == null) {
      timer = Executors.newSingleThreadScheduledExecutor();
      timer.scheduleWithFixedDelay(
          this::endIfIdle, TICK_MILLIS, TICK_MILLIS, TimeUnit.MILLISECONDS);
    }
  }

  synchronized void endAll() {
    gatherer.endAll();
    handOn();
  }

  synchronized boolean isUnderWay() {
    return gatherer.underWay() > 0;
  }

  private synchronized void endIfIdle() {
    try {
      if (!closed && isUnderWay() && System.nanoTime() - lastPressNanos > idleNanos) {
        endAll();
      }
    } catch (RuntimeException e) {
      timerFailure = e;
    }
  }

  /** In small batches, since thousands of messages may end at once. */
  private void handOn() {
    List<Row> rows = gatherer.take();
    int start = 0;
    do {
      int end = Math.min(rows.size(), start + ROWS_PER_BATCH);
      addMessages(Batch.of(rows.subList(start, end)));
      start = end;
    } while (start < rows.size());
  }

  @Override
  public synchronized void close() {
    closed = true;
    if (timer != null) {
      timer.shutdown();
    }
  }
}
