package dev.multitap.cli;

import dev.multitap.topics.Progress;
import java.time.Duration;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** A progress bar on standard error, shown on a terminal once a job has taken a second. */
final class ProgressDisplay implements Progress, AutoCloseable {
  private static final Duration DELAY = Duration.ofSeconds(1);

  private final String task;
  private final boolean wanted;
  private final long start = System.nanoTime();
  private @Nullable ProgressBar bar;

  /** A command that prints its results as it goes gets no bar among them. */
  ProgressDisplay(String task, boolean printsResults) {
    this.task = task;
    // Java 17 cannot tell which streams are terminals, so the launcher does.
    this.wanted =
        Boolean.getBoolean("multitap.stderr.tty")
            && !(printsResults && Boolean.getBoolean("multitap.stdout.tty"));
  }

  @Override
  public void update(long done, long total) {
    if (bar == null && wanted && total > 0 && System.nanoTime() - start > DELAY.toNanos()) {
      bar =
          new ProgressBarBuilder()
              .setTaskName(task)
              .setInitialMax(total)
              .startsFrom(done, DELAY)
              .setStyle(ProgressBarStyle.ASCII)
              .setUpdateIntervalMillis(200)
              .clearDisplayOnFinish()
              .build();
    }
    if (bar != null) {
      bar.stepTo(done);
    }
  }

  /** Whether the job has taken long enough to deserve a line of counts. */
  boolean tookLong() {
    return System.nanoTime() - start > DELAY.toNanos();
  }

  @Override
  public void close() {
    if (bar != null) {
      bar.close();
    }
  }
}
