package dev.multitap.keypad;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.util.Locale;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** A cursor over part of a message in well-formed UTF-8. Offsets count from the message's start. */
final class Cursor {
  static final int END = -1;

  private final byte[] message;
  private final int end;
  private int offset;

  Cursor(byte[] message, int start, int end) {
    this.message = message;
    this.offset = start;
    this.end = end;
  }

  /** The rejection of the first byte that is not UTF-8, if there is one. */
  static @Nullable Rejection checkUtf8(byte[] message) {
    int ascii = 0;
    while (ascii < message.length && message[ascii] >= 0) {
      ascii++;
    }
    if (ascii == message.length) {
      return null;
    }
    ByteBuffer rest = ByteBuffer.wrap(message).position(ascii);
    CharsetDecoder strict = UTF_8.newDecoder();
    if (!strict.decode(rest, CharBuffer.allocate(rest.remaining()), true).isError()) {
      return null;
    }
    String cause =
        String.format(
            Locale.ROOT,
            "Byte 0x%02X is not UTF-8 here; convert the text to UTF-8.",
            message[rest.position()]);
    return new Cursor(message, 0, message.length)
        .reject(rest.position(), ErrorCode.NOT_UTF8, cause);
  }

  /** Another cursor at this place, to look ahead with or to keep. */
  Cursor copy() {
    return new Cursor(message, offset, end);
  }

  int offset() {
    return offset;
  }

  void seek(int earlierOffset) {
    offset = earlierOffset;
  }

  boolean atEnd() {
    return offset >= end;
  }

  /** The next character with digits and full-width signs folded to ASCII, or {@link #END}. */
  int peek() {
    return Characters.fold(peekExact());
  }

  /** The next character as it stands, or {@link #END}. */
  int peekExact() {
    if (atEnd()) {
      return END;
    }
    int lead = message[offset];
    if (lead >= 0) {
      return lead;
    }
    int width = width(lead);
    int character = lead & (0x7F >> width);
    for (int i = 1; i < width; i++) {
      character = (character << 6) | (message[offset + i] & 0x3F);
    }
    return character;
  }

  void advance() {
    offset += width(message[offset]);
  }

  /** Passes the characters that match, as {@link #peek} gives them, and counts them. */
  int skip(IntPredicate matches) {
    int count = 0;
    for (; !atEnd() && matches.test(peek()); advance()) {
      count++;
    }
    return count;
  }

  /** Passes the characters that match, and returns them. */
  String take(IntPredicate matches) {
    int start = offset;
    skip(matches);
    return new String(message, start, offset - start, UTF_8);
  }

  /** Whether everything left matches. The cursor stays where it is. */
  boolean hasOnly(IntPredicate matches) {
    int start = offset;
    skip(matches);
    boolean only = atEnd();
    offset = start;
    return only;
  }

  /** Rejects the next character. */
  Rejection reject(ErrorCode code, String cause) {
    return reject(offset, code, cause);
  }

  /** Works out the line and column only now, so that good input pays nothing for them. */
  Rejection reject(int faultOffset, ErrorCode code, String cause) {
    int line = 1;
    int column = 1;
    for (int i = 0; i < faultOffset; i++) {
      byte next = message[i];
      if (next == '\r' || next == '\n') {
        line += next == '\n' && i > 0 && message[i - 1] == '\r' ? 0 : 1;
        column = 1;
      } else if ((next & 0xC0) != 0x80) {
        column++;
      }
    }
    return new Rejection(code, cause, line, column);
  }

  private static int width(int lead) {
    return lead >= 0 ? 1 : Integer.numberOfLeadingZeros(~lead << 24);
  }
}
