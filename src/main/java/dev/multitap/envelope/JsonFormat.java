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

/**
 * A JSON object with the keys in a field, or a JSON string of keys. The text is spliced into the
 * value's own bytes, so every other field survives exactly.
 */
final class JsonFormat implements Format {
  private final FormatSpec spec;
  private final FieldTree tree = new FieldTree();
  private final Node root;
  private final Map<Role, Node> roles = new EnumMap<>(Role.class);
  private final Map<String, Node> conditions = new HashMap<>();
  private final @Nullable JsonTextField textField;

  JsonFormat(FormatSpec spec) {
    this.spec = spec;
    this.root = tree.root;
    spec.fields().forEach((role, field) -> roles.put(role, tree.leaf(root, field)));
    spec.conditionFields().forEach(field -> conditions.put(field, tree.leaf(root, field)));
    String text = spec.mayHold(Role.KEYS) ? spec.textField() : null;
    this.textField = text == null ? null : new JsonTextField(tree, root, text);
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

  @Override
  public Envelope open(byte[] value, HeaderLookup headers) {
    JsonScan scan = new JsonScan(tree, value);
    Labels labels = labels(scan);
    if (scan.problem() != null) {
      return new Envelope.Faulty(
          "The value "
              + scan.problem()
              + ", so the field \""
              + spec.keysField()
              + "\" cannot be read.",
          labels);
    }
    for (Node doubled : scan.doubled()) {
      if (!isOnlyForPresses(doubled)) {
        return new Envelope.Faulty(twice(doubled), labels);
      }
    }
    Envelope found = find(scan, labels);
    LinePattern pattern = spec.pattern();
    if (pattern == null || !(found instanceof Envelope.Opened field)) {
      return spec.select(found, name -> scan.text(conditions.get(name)));
    }
    LinePattern.Match match = pattern.match(field.keys());
    FormatSpec.FieldLookup groups = match.groups();
    return spec.select(
        within(field, match.envelope(), scan.text(root) != null),
        name ->
            groups != null && pattern.groupNames().contains(name)
                ? groups.get(name)
                : scan.text(conditions.get(name)));
  }

  /** What a pattern found within a field. A string keeps the rest of its line. */
  private static Envelope within(Envelope.Opened field, Envelope inner, boolean isString) {
    Labels labels = inner.labels().over(field.labels());
    return inner instanceof Envelope.Opened keys
        ? new Envelope.Opened(
            keys.role(),
            keys.keys(),
            labels,
            isString ? text -> field.seal(keys.seal(text)) : field.sealer())
        : new Envelope.Faulty(((Envelope.Faulty) inner).rejection(), labels);
  }

  private Envelope find(JsonScan scan, Labels labels) {
    JsonScan.Found whole = scan.at(root);
    boolean isString = whole != null && whole.token() == JsonToken.VALUE_STRING;
    Role role =
        roles.containsKey(Role.KEYS) && (isString || holdsValue(scan, Role.KEYS))
            ? Role.KEYS
            : Role.PRESS;
    String field = spec.fields().getOrDefault(role, spec.keysField());
    JsonScan.Found keys =
        isString ? whole : holdsValue(scan, role) ? scan.at(roles.get(role)) : null;
    if (keys == null) {
      return new Envelope.Faulty(FieldFaults.missing(spec.keysField()), labels);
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
    if (isString) {
      return new Envelope.Opened(
          role,
          utf8,
          labels,
          decoded ->
              Splices.replace(scan.json(), keys.start(), keys.end(), JsonBytes.quote(decoded)));
    }
    UnaryOperator<byte[]> sealer =
        textField == null || role == Role.PRESS ? UnaryOperator.identity() : textField.sealer(scan);
    return sealer == null
        ? new Envelope.Faulty(FieldFaults.taken(String.valueOf(spec.textField())), labels)
        : new Envelope.Opened(role, utf8, labels, sealer);
  }

  private boolean holdsValue(JsonScan scan, Role role) {
    JsonScan.Found found = scan.at(roles.get(role));
    return found != null && found.token() != JsonToken.VALUE_NULL;
  }

  private Labels labels(JsonScan scan) {
    Map<Role, Rejection> faults = Map.of();
    for (Role role : Labels.ROLES) {
      Node node = roles.get(role);
      boolean doubled = node != null && scan.doubled().contains(node);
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

  /** A whole message can be read without these, so a fault in one is left to the labels. */
  private boolean isOnlyForPresses(Node node) {
    return node.equals(roles.get(Role.SENDER)) || node.equals(roles.get(Role.TIME));
  }

  private static Rejection twice(Node node) {
    return FieldFaults.of(node.name(), "is there twice; remove one");
  }

  @Override
  public byte[] wrap(byte[] keys) {
    List<String> steps = FieldTree.steps(spec.keysField());
    return Splices.replace(
        "}".repeat(steps.size()).getBytes(UTF_8),
        0,
        0,
        JsonBytes.opening(steps).getBytes(UTF_8),
        JsonBytes.quote(keys));
  }

  @Override
  public byte[] withError(byte[] row, long line, Rejection rejection) {
    return JsonErrors.addTo(row, line, locate(rejection));
  }

  @Override
  public Rejection locate(byte[] row, Envelope.Opened envelope, Rejection rejection) {
    return locate(rejection);
  }

  /** An escaped line end within the keys starts no line of the file. */
  private static Rejection locate(Rejection rejection) {
    return new Rejection(rejection.code(), rejection.message(), 1, rejection.column());
  }
}
