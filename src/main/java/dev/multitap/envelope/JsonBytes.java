package dev.multitap.envelope;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.Collectors;

/** The few pieces of JSON that are written for each record, from UTF-8 and with no tree. */
final class JsonBytes {
  private JsonBytes() {}

  /** What goes before a value to put it at these steps, such as <code>{"a":{"b":</code>. */
  static String opening(List<String> steps) {
    return steps.stream()
        .map(step -> "{" + new String(quote(step.getBytes(UTF_8)), UTF_8) + ":")
        .collect(Collectors.joining());
  }

  /** A text as a JSON string. */
  static byte[] quote(byte[] text) {
    byte[] escaped =
        needsEscapes(text)
            ? JsonStringEncoder.getInstance().quoteAsUTF8(new String(text, UTF_8))
            : text;
    return ByteBuffer.allocate(escaped.length + 2)
        .put((byte) '"')
        .put(escaped)
        .put((byte) '"')
        .array();
  }

  private static boolean needsEscapes(byte[] text) {
    for (byte character : text) {
      if (character < ' ' || character == '"' || character == '\\') {
        return true;
      }
    }
    return false;
  }
}
