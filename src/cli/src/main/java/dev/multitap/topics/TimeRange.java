package dev.multitap.topics;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Record timestamps from one time, inclusive, to another, exclusive. A null end is open. */
public record TimeRange(@Nullable Instant from, @Nullable Instant to) {
  public static final TimeRange ALL = new TimeRange(null, null);

  boolean contains(long timestamp) {
    return (from == null || timestamp >= from.toEpochMilli())
        && (to == null || timestamp < to.toEpochMilli());
  }
}
