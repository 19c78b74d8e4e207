package dev.multitap.files;

import java.io.InputStream;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;

/** A stream that counts its bytes, and the time spent waiting for them. */
final class MeteredInput extends ProxyInputStream {
  /** Any thread may read it, also while a read is waiting. */
  static final class Meter {
    private long waitedNanos;
    private @Nullable Long waitingSince;

    synchronized long waitedMillis() {
      return TimeUnit.NANOSECONDS.toMillis(waitedNanos + currentWait());
    }

    private synchronized void start() {
      waitingSince = System.nanoTime();
    }

    private synchronized void stop() {
      waitedNanos += currentWait();
      waitingSince = null;
    }

    private long currentWait() {
      return waitingSince == null ? 0 : System.nanoTime() - waitingSince;
    }
  }

  private final Meter meter;
  private final LongAdder bytes;

  MeteredInput(InputStream in, Meter meter, LongAdder bytes) {
    super(in);
    this.meter = meter;
    this.bytes = bytes;
  }

  @Override
  protected void beforeRead(int wanted) {
    meter.start();
  }

  @Override
  protected void afterRead(int count) {
    meter.stop();
    bytes.add(Math.max(0, count));
  }
}
