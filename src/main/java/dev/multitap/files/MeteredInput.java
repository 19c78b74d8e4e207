package dev.multitap.files;

import java.io.InputStream;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;

/** A stream that counts its bytes, and the time spent waiting for them. */
final class MeteredInput extends ProxyInputStream {
  /** Any thread may read it, also while a read is waiting. */
  static final class Meter {
    private long bytes;
    private long waitedNanos;
    private @Nullable Long waitingSince;

    synchronized long bytes() {
      return bytes;
    }

    synchronized long waitedMillis() {
      return TimeUnit.NANOSECONDS.toMillis(waitedNanos + currentWait());
    }

    private synchronized void start() {
      waitingSince = System.nanoTime();
    }

    private synchronized void stop(int count) {
      bytes += Math.max(0, count);
      waitedNanos += currentWait();
      waitingSince = null;
    }

    private long currentWait() {
      return waitingSince == null ? 0 : System.nanoTime() - waitingSince;
    }
  }

  private final Meter meter;

  MeteredInput(InputStream in, Meter meter) {
    super(in);
    this.meter = meter;
  }

  @Override
  protected void beforeRead(int wanted) {
    meter.start();
  }

  @Override
  protected void afterRead(int count) {
    meter.stop(count);
  }
}
