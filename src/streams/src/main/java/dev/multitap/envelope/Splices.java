package dev.multitap.envelope;

/** Changes part of a value, and leaves its other bytes exactly as they are. */
final class Splices {
  private Splices() {}

  static byte[] replace(byte[] value, int start, int end, byte[]... parts) {
    int length = value.length - (end - start);
    for (byte[] part : parts) {
      length += part.length;
    }
    byte[] spliced = new byte[length];
    System.arraycopy(value, 0, spliced, 0, start);
    int at = start;
    for (byte[] part : parts) {
      System.arraycopy(part, 0, spliced, at, part.length);
      at += part.length;
    }
    System.arraycopy(value, end, spliced, at, value.length - end);
    return spliced;
  }
}
