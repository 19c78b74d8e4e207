package dev.multitap.pipeline;

import java.nio.ByteBuffer;

/**
 * Internal: a record that the service has dealt with. The gatherer stores its latest beside the
 * sessions, in their transaction, so that its state shows how far it had read.
 *
 * @param timestamp tells the record from one of an earlier topic of the same name
 * @hidden
 */
public record Checkpoint(long offset, long timestamp) {
  /** No session's name starts with this character. */
  private static final String NO_SESSION = "\u0101";

  /** The key of a partition's checkpoint, in the changelog. */
  public static final String KEY = NO_SESSION + "checkpoint";

  /** The key under which a partition that was added holds how many there were before. */
  public static final String ADDED_KEY = NO_SESSION + "added";

  public static boolean isSession(String key) {
    return !key.startsWith(NO_SESSION);
  }

  public static Checkpoint fromBytes(byte[] bytes) {
    ByteBuffer in = ByteBuffer.wrap(bytes);
    return new Checkpoint(in.getLong(), in.getLong());
  }

  byte[] toBytes() {
    return ByteBuffer.allocate(2 * Long.BYTES).putLong(offset).putLong(timestamp).array();
  }
}
