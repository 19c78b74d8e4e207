package dev.multitap.lists;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** Numbered texts in one array of UTF-8, in a fraction of the memory that strings would take. */
final class PackedTexts {
  private byte[] bytes = new byte[64];
  private int[] starts = new int[16];
  private int size;

  void add(String text) {
    byte[] utf8 = text.getBytes(UTF_8);
    int start = starts[size];
    if (start + utf8.length > bytes.length) {
      bytes = Arrays.copyOf(bytes, start + start / 2 + utf8.length);
    }
    if (size + 1 == starts.length) {
      starts = Arrays.copyOf(starts, size + size / 2);
    }
    System.arraycopy(utf8, 0, bytes, start, utf8.length);
    starts[++size] = start + utf8.length;
  }

  /** Gives up the room that was kept for more texts. */
  void trim() {
    bytes = Arrays.copyOf(bytes, starts[size]);
    starts = Arrays.copyOf(starts, size + 1);
  }

  int size() {
    return size;
  }

  String get(int number) {
    return new String(bytes, starts[number], starts[number + 1] - starts[number], UTF_8);
  }
}
