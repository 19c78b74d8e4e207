package dev.multitap.cluster;

import org.jspecify.annotations.Nullable;

/** Internal: Kafka is out of reach or has failed. The message gives the remedy. */
public final class ClusterException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public ClusterException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
