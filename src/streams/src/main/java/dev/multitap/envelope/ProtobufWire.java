package dev.multitap.envelope;

import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Protobuf's wire format, which needs no schema. Reading past a buffer's end throws. */
final class ProtobufWire {
  static final int VARINT = 0;
  static final int FIXED_64 = 1;
  static final int DELIMITED = 2;
  static final int GROUP = 3;
  static final int GROUP_END = 4;
  static final int FIXED_32 = 5;

  private ProtobufWire() {}

  static long varint(ByteBuffer in) throws IOException {
    long number = 0;
    for (int shift = 0; shift < Long.SIZE; shift += 7) {
      byte next = in.get();
      number |= (next & 0x7FL) << shift;
      if (next >= 0) {
        return number;
      }
    }
    throw new IOException("a number is too long");
  }

  static long unzigzag(long number) {
    return (number >>> 1) ^ -(number & 1);
  }

  /** The bytes that follow their length. */
  static ByteBuffer delimited(ByteBuffer in) throws IOException {
    long length = varint(in);
    if (length < 0 || length > in.remaining()) {
      throw new BufferUnderflowException();
    }
    ByteBuffer part = in.slice(in.position(), (int) length);
    in.position(in.position() + (int) length);
    return part;
  }

  /** The bits of a number of any wire type. */
  static long bits(ByteBuffer in, int wireType) throws IOException {
    return switch (wireType) {
      case VARINT -> varint(in);
      case FIXED_64 -> Long.reverseBytes(in.getLong());
      case FIXED_32 -> Integer.reverseBytes(in.getInt());
      default -> throw new IOException("a field has no known wire type");
    };
  }

  static void skip(ByteBuffer in, int wireType, int depth) throws IOException {
    if (wireType == DELIMITED) {
      delimited(in);
    } else if (wireType == GROUP && depth < FieldScan.MAX_DEPTH) {
      for (int inner = (int) varint(in) & 7; inner != GROUP_END; inner = (int) varint(in) & 7) {
        skip(in, inner, depth + 1);
      }
    } else {
      bits(in, wireType);
    }
  }

  /** A field that holds a string or a message. */
  static byte[] field(int number, byte[] content) {
    ByteBuffer head = ByteBuffer.allocate(2 * (Integer.BYTES + 1));
    putVarint(head, number << 3 | DELIMITED);
    putVarint(head, content.length);
    return Splices.replace(content, 0, 0, Arrays.copyOf(head.array(), head.position()));
  }

  private static void putVarint(ByteBuffer out, int number) {
    int rest = number;
    for (; (rest & ~0x7F) != 0; rest >>>= 7) {
      out.put((byte) (rest | 0x80));
    }
    out.put((byte) rest);
  }
}
