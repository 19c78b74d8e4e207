package dev.multitap.envelope;

import com.fasterxml.jackson.core.JsonPointer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The fields to look for in a value, as a tree that a parser can follow in one pass. */
final class FieldTree {
  /**
   * One place in a value.
   *
   * @param name for error messages: the first field, as the user wrote it, whose path reached here
   * @param number its index in {@link FieldScan#found}
   */
  record Node(String name, int number, Map<String, Node> children) {}

  final Node root = new Node("", 0, new HashMap<>());
  private int size = 1;

  int size() {
    return size;
  }

  /** Adds a field below a node. Returns the nodes on its path, starting with {@code from}. */
  List<Node> add(Node from, String field) {
    List<Node> path = new ArrayList<>(List.of(from));
    for (String step : steps(field)) {
      path.add(
          path.get(path.size() - 1)
              .children
              .computeIfAbsent(step, absent -> new Node(field, size++, new HashMap<>())));
    }
    return path;
  }

  Node leaf(Node from, String field) {
    List<Node> path = add(from, field);
    return path.get(path.size() - 1);
  }

  /** A field is a name or, if it starts with a slash, a JSON Pointer. */
  static List<String> steps(String field) {
    if (!field.startsWith("/")) {
      return List.of(field);
    }
    List<String> steps = new ArrayList<>();
    for (JsonPointer rest = JsonPointer.compile(field); !rest.matches(); rest = rest.tail()) {
      steps.add(rest.getMatchingProperty());
    }
    return steps;
  }
}
