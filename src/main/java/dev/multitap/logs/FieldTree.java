package dev.multitap.logs;

import com.fasterxml.jackson.core.JsonPointer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The places in a JSON object that are wanted, as a tree that a parser can follow in one pass. */
final class FieldTree {
  /** The field as the user named it, for messages. */
  final String name;

  /** This node's own bit, with which a reader notes that it has been here. */
  final long bit;

  final Map<String, FieldTree> children = new HashMap<>();
  final List<Role> roles = new ArrayList<>();

  private FieldTree(String name, int number) {
    if (number >= Long.SIZE) {
      throw new IllegalArgumentException(name + " is nested too deeply to be a field");
    }
    this.name = name;
    this.bit = 1L << number;
  }

  /** Each field is a top-level name or, if it starts with a slash, a JSON Pointer. */
  static FieldTree of(Map<Role, String> fields) {
    FieldTree root = new FieldTree("", 0);
    int nodes = 1;
    for (Map.Entry<Role, String> field : new TreeMap<>(fields).entrySet()) {
      FieldTree node = root;
      for (String step : steps(field.getValue())) {
        FieldTree child = node.children.get(step);
        if (child == null) {
          child = new FieldTree(field.getValue(), nodes++);
          node.children.put(step, child);
        }
        node = child;
      }
      node.roles.add(field.getKey());
    }
    return root;
  }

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
