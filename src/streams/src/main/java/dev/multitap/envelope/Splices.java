package dev.multitap.envelope;

import java.nio.ByteBuffer;

/** Changes part of a value, and leaves its other bytes exactly as they are. */
final class Splices {
  private Splices() {}

  static byte[] replace(byte[] value, int start, int end, byte[]... parts) {
    int length = value.length - (end - start);
    for (byte[] part : parts) {
      length += part.length;
    }
    ByteBuffer spliced = ByteBuffer.allocate(length).put(value, 0, start);
    for (byte[] part : parts) {
      spliced.put(part);
    }
    return spliced.put(value, end, value.length - end).array();
  }
}
