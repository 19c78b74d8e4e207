package dev.multitap.envelope;

import com.fasterxml.jackson.core.JsonToken;
import dev.multitap.envelope.FieldTree.Node;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one value holds at each place of a {@link FieldTree}. */
abstract sealed class FieldScan permits JsonScan, AvroScan, ProtobufScan {
  static final int MAX_DEPTH = 256;

  /**
   * What the value holds at one place. Only a scan of JSON fills in the byte offsets and {@code
   * isEmpty}.
   *
   * @param token its kind, as JSON would have it
   * @param text null for an object, an array, binary data or a null
   * @param isEmpty whether it has no members, which is also true of a string or a number
   */
  record Found(JsonToken token, @Nullable String text, int start, int end, boolean isEmpty) {}

  final @Nullable Found[] found;

  /** The places that the value has more than once. */
  final List<Node> doubled = new ArrayList<>();

  /** Completes "The value ...", if it cannot be read. Some places may still have been found. */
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
}
