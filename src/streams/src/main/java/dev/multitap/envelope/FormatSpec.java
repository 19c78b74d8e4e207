package dev.multitap.envelope;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.multitap.rules.Condition;
import dev.multitap.text.KeyNames;
import dev.multitap.text.Quotes;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Describes where values hold their keys. It comes from flags for a file, and from settings for a
 * topic.
 *
 * @param name the format's name
 * @param fields the field to read for each role. If a value has both keys and a press, the keys are
 *     used
 * @param textField the field that gets the text, or null if the values will not be written again
 * @param pattern finds the keys within the value, or within their field
 * @param where a value is skipped unless it meets all of these
 * @param ends a value that meets any of these ends its sender's message
 */
public record FormatSpec(
    String name,
    Map<Role, String> fields,
    @Nullable String textField,
    @Nullable LinePattern pattern,
    List<Condition> where,
    List<Condition> ends) {
  public static final String TEXT = "text";
  public static final String JSON = "json";
  public static final String CONNECT = "connect";

  /** {@link #format} cannot make this one, which needs a registry. See {@link RegistryFormat}. */
  public static final String REGISTRY = "registry";

  private static final String KEY = "key";

  /** Each value is a message and nothing else. */
  public static final FormatSpec BARE =
      new FormatSpec(TEXT, Map.of(Role.KEYS, "keys"), null, null, List.of(), List.of());

  /** Gives the value of a field by its name, or null if there is none. */
  @FunctionalInterface
  public interface FieldLookup {
    @Nullable String get(String field);
  }

  /** Throws an IllegalArgumentException with a sentence, if the parts do not fit together. */
  public Format format() {
    return switch (name) {
      case JSON -> new JsonFormat(new Fields(this, null));
      case CONNECT -> new ConnectFormat(this);
      default -> new TextFormat(this);
    };
  }

  /** A spec for reading the outputs back: it finds their text where this one finds keys. */
  public FormatSpec ofTexts() {
    return new FormatSpec(
        name, Map.of(Role.KEYS, requireNonNull(textField)), null, null, List.of(), List.of());
  }

  public boolean isBare() {
    return name.equals(TEXT) && pattern == null;
  }

  /** Whether a value can give keys of this kind: whole messages, or presses. */
  public boolean mayHold(Role role) {
    return pattern == null ? fields.containsKey(role) : pattern.keysRole() == role;
  }

  /** The field that is first looked in for keys. */
  public String keysField() {
    return requireNonNull(fields.getOrDefault(Role.KEYS, fields.get(Role.PRESS)));
  }

  /** The fields that {@link #select} looks up. */
  public List<String> conditionFields() {
    return Stream.concat(
            Stream.concat(where.stream(), ends.stream()).map(Condition::field),
            Stream.ofNullable(fields.get(Role.ID)))
        .toList();
  }

  /** Whether a field is "key", which a condition may use for the press in any format. */
  public boolean namesPress(String field) {
    return field.equals(KEY) && mayHold(Role.PRESS);
  }

  /** Applies the conditions to what a format has found, and adds its id. */
  public Envelope select(Envelope found, FieldLookup values) {
    Envelope.Opened press =
        found instanceof Envelope.Opened opened && opened.role() == Role.PRESS ? opened : null;
    String idField = fields.get(Role.ID);
    Labels labels =
        idField == null
            ? found.labels()
            : found.labels().with(values.get(idField), found.labels().heldMillis());
    boolean selected = true;
    for (Condition condition : where) {
      selected = selected && isMet(condition, values, press);
    }
    for (Condition end : ends) {
      if (isMet(end, values, press)) {
        // If the condition tests the key, as in key=#, that key is left out of the message.
        boolean counts = selected && press != null && !isAboutPress(end, values);
        return new Envelope.End(counts ? requireNonNull(press).keys() : null, labels);
      }
    }
    if (!selected) {
      return new Envelope.Skipped(press != null);
    }
    return press == null || idField == null
        ? found
        : new Envelope.Opened(Role.PRESS, press.keys(), labels);
  }

  /** A key is tested both as written and by its usual name, so "pound" meets {@code key=#}. */
  private boolean isMet(Condition condition, FieldLookup values, Envelope.@Nullable Opened press) {
    if (press == null || !isAboutPress(condition, values)) {
      return condition.isMetBy(values.get(condition.field()));
    }
    String key = new String(press.keys(), UTF_8);
    return condition.isMetBy(key) || condition.isMetBy(KeyNames.usual(key));
  }

  private boolean isAboutPress(Condition condition, FieldLookup values) {
    String field = condition.field();
    return field.equalsIgnoreCase(pattern == null ? fields.get(Role.PRESS) : Role.PRESS.groupName())
        || (namesPress(field) && values.get(field) == null);
  }

  /** Throws if a condition or the id field names a field that is not among the known ones. */
  public void requireConditionsOn(Set<String> known) {
    for (String field : conditionFields()) {
      if (!known.contains(field) && !namesPress(field)) {
        throw new IllegalArgumentException(
            "A condition or the id field names "
                + Quotes.of(field)
                + ", but this format has only "
                + String.join(", ", new TreeSet<>(known))
                + ".");
      }
    }
  }
}
