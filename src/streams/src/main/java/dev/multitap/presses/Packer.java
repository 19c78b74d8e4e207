package dev.multitap.presses;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.multitap.keypad.Rejection;
import java.util.Arrays;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/** Writes numbers as varints, and texts and bytes after their lengths. */
final class Packer {
  private static final int MAX_VARINT_BYTES = 10;

  private byte[] buffer = ArrayUtils.EMPTY_BYTE_ARRAY;
  private int length;

  Packer number(long value) {
    reserve(MAX_VARINT_BYTES);
    long rest = value;
    for (; (rest & ~0x7F) != 0; rest >>>= 7) {
      buffer[length++] = (byte) (rest | 0x80);
    }
    buffer[length++] = (byte) rest;
    return this;
  }

  /** In zigzag form, so that a small negative number is short too. */
  Packer signed(long value) {
    return number(value << 1 ^ value >> 63);
  }

  Packer bytes(byte[] bytes) {
    return number(bytes.length).raw(bytes);
  }

  /** Writes the length plus one, so that 0 can stand for null, and then the text in UTF-8. */
  Packer text(@Nullable String text) {
    if (text == null) {
      return number(0);
    }
    if (text.length() == 1 && text.charAt(0) < 0x80) {
      return number(2).number(text.charAt(0));
    }
    byte[] utf8 = text.getBytes(UTF_8);
    return number(utf8.length + 1L).raw(utf8);
  }

  Packer fault(@Nullable Rejection fault) {
    return fault == null ? text(null) : text(fault.code().name()).text(fault.message());
  }

  int length() {
    return length;
  }

  /**
   * The bytes written so far. The packer keeps the same array to save memory, and never changes it:
   * a later write makes a new one.
   */
  byte[] toBytes() {
    buffer = buffer.length == length ? buffer : Arrays.copyOf(buffer, length);
    return buffer;
  }

  Unpacker reader() {
    return new Unpacker(buffer, length);
  }

  private Packer raw(byte[] bytes) {
    reserve(bytes.length);
    System.arraycopy(bytes, 0, buffer, length, bytes.length);
    length += bytes.length;
    return this;
  }

  private void reserve(int count) {
    if (length + count > buffer.length) {
      buffer = Arrays.copyOf(buffer, length * 3 / 2 + count + 32);
    }
  }
}
