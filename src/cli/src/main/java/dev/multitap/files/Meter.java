package dev.multitap.files;

import java.io.InputStream;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;

/**
 * How many bytes of some files have been read, and how long their pipes were waited for. Any thread
 * may ask, also while a read is waiting.
 */
public final class Meter {
  private long bytes;
  private long waitedNanos;
  private @Nullable Long waitingSince;

  public synchronized long bytes() {
    return bytes;
  }

  public synchronized long waitedMillis() {
    return TimeUnit.NANOSECONDS.toMillis(waitedNanos + currentWait());
  }

  InputStream measure(InputStream file, boolean isPipe) {
    return new ProxyInputStream(file) {
      @Override
      protected void beforeRead(int wanted) {
        start(isPipe);
      }

      @Override
      protected void afterRead(int count) {
        stop(Math.max(0, count));
      }
    };
  }

  private synchronized void start(boolean isPipe) {
    waitingSince = isPipe ? System.nanoTime() : null;
  }

  private synchronized void stop(int count) {
    bytes += count;
    waitedNanos += currentWait();
    waitingSince = null;
  }

  private long currentWait() {
    return waitingSince == null ? 0 : System.nanoTime() - waitingSince;
  }
}
