package dev.multitap.envelope;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonToken;
import dev.multitap.envelope.FieldTree.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The place in a JSON object that gets the text. Objects that are missing on the way are made. */
final class JsonTextField {
  /** What goes around the text, where the way to it exists as far as some node. */
  private record Rest(
      Node node,
      byte[] asValue,
      byte[] asFirstMember,
      byte[] asMember,
      byte[] closing,
      byte[] memberClosing) {}

  private final List<Rest> deepestFirst = new ArrayList<>();

  JsonTextField(List<Node> path, List<String> steps) {
    for (int depth = path.size() - 1; depth >= 0; depth--) {
      int missing = steps.size() - depth;
      String opening = JsonBytes.opening(steps.subList(depth, steps.size()));
      String member = StringUtils.substring(opening, 1);
      deepestFirst.add(
          new Rest(
              path.get(depth),
              opening.getBytes(UTF_8),
              member.getBytes(UTF_8),
              ("," + member).getBytes(UTF_8),
              "}".repeat(missing).getBytes(UTF_8),
              "}".repeat(Math.max(0, missing - 1)).getBytes(UTF_8)));
    }
  }

  /** Returns null if the place is taken. One that holds null is free. */
  @Nullable UnaryOperator<byte[]> sealer(JsonScan scan) {
    for (Rest rest : deepestFirst) {
      Scan.Found found = scan.at(rest.node);
      if (found == null) {
        continue;
      }
      if (found.token() == JsonToken.VALUE_NULL) {
        return text ->
            Splices.replace(
                scan.json(),
                found.start(),
                found.end(),
                rest.asValue,
                JsonBytes.quote(text),
                rest.closing);
      }
      int brace = found.end() - 1;
      byte[] before = found.isEmpty() ? rest.asFirstMember : rest.asMember;
      return found.token() != JsonToken.START_OBJECT || rest.asValue.length == 0
          ? null
          : text ->
              Splices.replace(
                  scan.json(), brace, brace, before, JsonBytes.quote(text), rest.memberClosing);
    }
    return null;
  }
}
