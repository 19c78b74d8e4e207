package dev.multitap.envelope;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonToken;
import dev.multitap.envelope.FieldTree.Node;
import dev.multitap.keypad.Rejection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Finds the keys and the labels in any value that has fields, or that is a string of keys. */
final class Fields {
  /** Returns a function that writes a text into the scanned value, or throws if it has no place. */
  @FunctionalInterface
  interface Writers {
    /** With {@code isString}, the whole value is a string of keys, and the text replaces it. */
    UnaryOperator<byte[]> writer(boolean isString) throws NoPlaceForText;
  }

  /** The text has no place in a value. */
  static final class NoPlaceForText extends Exception {
    private static final long serialVersionUID = 1;

    /** The problem completes "The field ...". */
    NoPlaceForText(String problem) {
      super(problem, null, false, false);
    }

    static NoPlaceForText taken() {
      return new NoPlaceForText("is taken; remove it, or name another field for the text");
    }

    static NoPlaceForText undeclarable() {
      return new NoPlaceForText("cannot be added to this schema; declare it there as a string");
    }

    static NoPlaceForText noParent() {
      return new NoPlaceForText(
          "would lie in a record that the value lacks; name another field for the text");
    }
  }

  final FieldTree tree = new FieldTree();

  /** The node at which the paths of fields start: the whole value, or Connect's payload. */
  final Node root;

  /** The nodes from the root to the text's field, or none if no text will be written. */
  final List<Node> textPath;

  /** The names along {@link #textPath}: "a" and "b" for the field {@code /a/b}. */
  final List<String> textSteps;

  /** The names on the way to the keys. */
  final List<String> keysSteps;

  private final List<Node> keysPath;
  private final FormatSpec spec;
  private final Map<Role, Node> roles = new EnumMap<>(Role.class);
  private final Map<String, Node> conditions = new HashMap<>();

  /** The paths of fields start at the top-level member with this name or, if null, at the top. */
  Fields(FormatSpec spec, @Nullable String member) {
    this.spec = spec;
    this.root = member == null ? tree.root : tree.leaf(tree.root, member);
    spec.fields().forEach((role, field) -> roles.put(role, tree.leaf(root, field)));
    spec.conditionFields().forEach(field -> conditions.put(field, tree.leaf(root, field)));
    this.keysSteps = FieldTree.steps(spec.keysField());
    this.keysPath = tree.add(root, spec.keysField());
    String text = spec.mayHold(Role.KEYS) ? spec.textField() : null;
    this.textPath = text == null ? List.of() : tree.add(root, text);
    this.textSteps = text == null ? List.of() : FieldTree.steps(text);
    for (Role role : List.of(Role.KEYS, Role.DIALECT)) {
      String field = spec.fields().get(role);
      if (text != null && field != null && tree.add(root, field).contains(tree.leaf(root, text))) {
        throw new IllegalArgumentException(
            "The field \""
                + text
                + "\" cannot both be read and get the text; name another, or set"
                + " multitap.text.field.");
      }
    }
  }

  Node textParent() {
    return textPath.get(textPath.size() - 2);
  }

  Node textNode() {
    return textPath.get(textPath.size() - 1);
  }

  String textName() {
    return textSteps.get(textSteps.size() - 1);
  }

  Envelope open(FieldScan scan, Writers writers) {
    Labels labels = labels(scan);
    if (scan.problem != null) {
      return new Envelope.Faulty(
          "The value "
              + scan.problem
              + ", so the field \""
              + spec.keysField()
              + "\" cannot be read.",
          labels);
    }
    for (Node doubled : scan.doubled) {
      if (!isOnlyForPresses(doubled)) {
        return new Envelope.Faulty(twice(doubled), labels);
      }
    }
    Envelope found = find(scan, labels, writers);
    LinePattern pattern = spec.pattern();
    if (pattern == null || !(found instanceof Envelope.Opened field)) {
      return spec.select(found, name -> scan.text(conditions.get(name)));
    }
    return pattern.open(
        field.keys(),
        match -> {
          FormatSpec.FieldLookup groups = match.groups();
          return spec.select(
              within(field, match.envelope(), scan.text(root) != null),
              name ->
                  groups != null && pattern.groupNames().contains(name)
                      ? groups.get(name)
                      : scan.text(conditions.get(name)));
        });
  }

  /**
   * Combines a field with the keys that a pattern found in it. If the whole value is a string, the
   * text replaces only the keys within it. Otherwise the text goes in its own field.
   */
  private static Envelope within(Envelope.Opened field, Envelope inner, boolean isString) {
    Labels labels = inner.labels().over(field.labels());
    return inner instanceof Envelope.Opened keys
        ? new Envelope.Opened(
            keys.role(),
            keys.keys(),
            labels,
            isString ? text -> field.withText(keys.withText(text)) : field.writer())
        : new Envelope.Faulty(((Envelope.Faulty) inner).rejection(), labels);
  }

  private Envelope find(FieldScan scan, Labels labels, Writers writers) {
    FieldScan.Found whole = scan.at(root);
    boolean isString = whole != null && whole.token() == JsonToken.VALUE_STRING;
    Role role =
        roles.containsKey(Role.KEYS) && (isString || holdsValue(scan, Role.KEYS))
            ? Role.KEYS
            : Role.PRESS;
    String field = spec.fields().getOrDefault(role, spec.keysField());
    FieldScan.Found keys =
        isString ? whole : holdsValue(scan, role) ? scan.at(roles.get(role)) : null;
    if (keys == null) {
      return withoutKeys(scan, labels);
    }
    String text = keys.text();
    if (text == null || !(keys.token() == JsonToken.VALUE_STRING || StringUtils.isNumeric(text))) {
      return new Envelope.Faulty(
          FieldFaults.of(field, "must be a string or a whole number"), labels);
    }
    byte[] utf8 = text.getBytes(UTF_8);
    // Java would turn half of a surrogate pair into a question mark, which some dialects copy.
    if (ArrayUtils.contains(utf8, (byte) '?') && !new String(utf8, UTF_8).equals(text)) {
      return new Envelope.Faulty(
          FieldFaults.of(field, "holds half of a surrogate pair; correct its \\u escapes"), labels);
    }
    try {
      boolean getsText = role == Role.KEYS && !textPath.isEmpty();
      return new Envelope.Opened(
          role, utf8, labels, getsText ? writers.writer(isString) : UnaryOperator.identity());
    } catch (NoPlaceForText e) {
      return new Envelope.Faulty(
          FieldFaults.of(String.valueOf(spec.textField()), String.valueOf(e.getMessage())), labels);
    }
  }

  /**
   * Null keys are skipped and are no fault, because the update that clears a database row's keys
   * must still reach the sink. Missing keys are a fault, and so are null ones if the value may be a
   * press.
   */
  private Envelope withoutKeys(FieldScan scan, Labels labels) {
    return !roles.containsKey(Role.PRESS)
            && keysPath.stream().anyMatch(node -> scan.is(node, JsonToken.VALUE_NULL))
        ? new Envelope.Skipped(false)
        : new Envelope.Faulty(FieldFaults.missing(spec.keysField()), labels);
  }

  private boolean holdsValue(FieldScan scan, Role role) {
    FieldScan.Found found = scan.at(roles.get(role));
    return found != null && found.token() != JsonToken.VALUE_NULL;
  }

  private Labels labels(FieldScan scan) {
    Map<Role, Rejection> faults = Map.of();
    for (Role role : Labels.ROLES) {
      Node node = roles.get(role);
      boolean doubled = node != null && scan.doubled.contains(node);
      if (node != null && (doubled || (holdsValue(scan, role) && scan.text(node) == null))) {
        faults = new HashMap<>(faults);
        faults.put(
            role,
            doubled
                ? twice(node)
                : FieldFaults.of(
                    String.valueOf(spec.fields().get(role)),
                    "is an object or an array; name a field within it with a pointer, such as /"
                        + role.groupName()
                        + "/id"));
      }
    }
    return new Labels(
        scan.text(roles.get(Role.DIALECT)),
        faults.containsKey(Role.SENDER) ? null : scan.text(roles.get(Role.SENDER)),
        scan.text(roles.get(Role.TIME)),
        faults);
  }

  /** Only presses need a sender and a time, so a fault in either is only noted in the labels. */
  private boolean isOnlyForPresses(Node node) {
    return node.equals(roles.get(Role.SENDER)) || node.equals(roles.get(Role.TIME));
  }

  private static Rejection twice(Node node) {
    return FieldFaults.of(node.name(), "is there twice; remove one");
  }
}
