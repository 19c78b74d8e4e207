package dev.multitap.envelope;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonToken;
import dev.multitap.envelope.FieldTree.Node;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The wanted places of one value, found in one pass that builds no tree. */
abstract sealed class FieldScan permits JsonScan, AvroScan, ProtobufScan {
  static final int MAX_DEPTH = 256;

  /**
   * What stands at one place, from one offset up to another.
   *
   * @param token its kind, as JSON would have it
   * @param text null for an object, an array or a null
   */
  record Found(JsonToken token, @Nullable String text, int start, int end, boolean isEmpty) {}

  final @Nullable Found[] found;

  /** The places that the value has more than once. */
  final List<Node> doubled = new ArrayList<>();

  /** Completes "The value ...", if it cannot be read. What came before the fault is still found. */
  @Nullable String problem;

  FieldScan(FieldTree tree) {
    found = new Found[tree.size()];
  }

  final @Nullable Found at(@Nullable Node node) {
    return node == null ? null : found[node.number()];
  }

  final @Nullable String text(@Nullable Node node) {
    Found value = at(node);
    return value == null ? null : value.text;
  }

  final boolean is(@Nullable Node node, JsonToken token) {
    Found value = at(node);
    return value != null && value.token == token;
  }

  /** Whether a place holds null or an empty string, and so can take a text. */
  final boolean isFree(Node node) {
    return is(node, JsonToken.VALUE_NULL) || "".equals(text(node));
  }

  /** Java would put a replacement character in the place of bytes that are not UTF-8. */
  static String strictUtf8(byte[] bytes, int start, int length) throws IOException {
    String text = new String(bytes, start, length, UTF_8);
    if (text.indexOf('\uFFFD') >= 0
        && !UTF_8.encode(text).equals(ByteBuffer.wrap(bytes, start, length))) {
      throw new IOException("a string is not UTF-8");
    }
    return text;
  }

  /** The wanted place of this name within another, unless the value has had it already. */
  final @Nullable Node child(@Nullable Node parent, @Nullable String name) {
    Node child = parent == null ? null : parent.children().get(name);
    if (child == null || at(child) == null) {
      return child;
    }
    doubled.add(child);
    return null;
  }
}
