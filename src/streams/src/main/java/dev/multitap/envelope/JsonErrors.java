package dev.multitap.envelope;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.multitap.keypad.Rejection;

/** A rejection in JSON, as every command prints it. */
public final class JsonErrors {
  private JsonErrors() {}

  /** Adds {@code linesBefore} to the rejection's line, to give its line in the file. */
  public static ObjectNode of(Rejection rejection, long linesBefore) {
    return JsonNodeFactory.instance
        .objectNode()
        .put("code", rejection.code().name())
        .put("message", rejection.message())
        .put("line", linesBefore + rejection.line())
        .put("column", rejection.column());
  }

  /**
   * Adds an "error" member to a row. If the row is not a JSON object, is empty, or already has that
   * member, the result is a new object with the row as a string under "input".
   */
  static byte[] addTo(byte[] row, long line, Rejection rejection) {
    FieldTree tree = new FieldTree();
    FieldTree.Node error = tree.leaf(tree.root, "error");
    JsonScan scan = new JsonScan(tree, row);
    FieldScan.Found whole = scan.at(tree.root);
    ObjectNode added = JsonNodeFactory.instance.objectNode();
    if (whole == null || whole.isEmpty() || scan.problem != null || scan.at(error) != null) {
      return added
          .put("input", new String(row, UTF_8))
          .set("error", of(rejection, line - 1))
          .toString()
          .getBytes(UTF_8);
    }
    byte[] member = (",\"error\":" + of(rejection, line - 1)).getBytes(UTF_8);
    return Splices.replace(scan.json(), whole.end() - 1, whole.end() - 1, member);
  }
}
