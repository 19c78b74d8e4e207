package dev.multitap.keypad;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.multitap.text.Quotes;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/** A table of a dialect file. Each mistake that it reports names the file and the field. */
final class TomlTable {
  private final Path file;
  private final String path;
  private final Map<String, JsonNode> fields = new LinkedHashMap<>();

  TomlTable(Path file, String path, JsonNode node) {
    this.file = file;
    this.path = path;
    for (Map.Entry<String, JsonNode> field : node.properties()) {
      String name = Names.normalize(field.getKey());
      if (fields.put(name, field.getValue()) != null) {
        throw mistake(name, "is there twice; names ignore case, so remove or rename one");
      }
    }
  }

  Path file() {
    return file;
  }

  Set<String> names() {
    return fields.keySet();
  }

  boolean has(String name) {
    return fields.containsKey(name);
  }

  void allowOnly(List<String> known) {
    for (String name : names()) {
      if (!known.contains(name)) {
        throw mistake(name, "is not a known field; " + remedy(name, known));
      }
    }
  }

  TomlTable table(String name) {
    JsonNode value = get(name, JsonNode::isObject, "a table, such as { 2 = \"ABC\" }");
    return new TomlTable(file, path + name + ".", value);
  }

  /**
   * A field's text in Unicode's composed form (NFC), so that a letter and its accent are one
   * character however they were saved.
   */
  String text(String name, String fallback) {
    String text = get(name, JsonNode::isTextual, "text in quotes").asText(fallback);
    return Normalizer.normalize(text, Normalizer.Form.NFC);
  }

  /** A path from the file's directory. */
  Path path(String name) {
    try {
      return file.resolveSibling(get(name, JsonNode::isTextual, "text in quotes").asText());
    } catch (InvalidPathException e) {
      throw mistake(name, "must be the path of a file");
    }
  }

  List<String> texts(String name) {
    Predicate<JsonNode> isTexts =
        list -> list.isArray() && list.valueStream().allMatch(JsonNode::isTextual);
    return get(name, isTexts, "a list of texts, such as [\"a\", \"b\"]")
        .valueStream()
        .map(JsonNode::asText)
        .toList();
  }

  boolean flag(String name, boolean fallback) {
    return get(name, JsonNode::isBoolean, "true or false, without quotes").asBoolean(fallback);
  }

  int number(String name, int fallback) {
    return get(name, value -> value.isInt() && value.asInt() > 0, "a whole number above 0")
        .asInt(fallback);
  }

  <E extends Enum<E>> E choice(String name, E fallback) {
    if (!has(name)) {
      return fallback;
    }
    List<E> choices = List.of(fallback.getDeclaringClass().getEnumConstants());
    return choose(name, Names.normalize(text(name, "")), choices, Names::of);
  }

  /** The choice that a field's value spells. */
  <T> T choose(String name, String value, List<T> choices, Function<T, String> spelling) {
    List<String> spellings = choices.stream().map(spelling).toList();
    if (!spellings.contains(value)) {
      throw unknown(name, value, spellings);
    }
    return choices.get(spellings.indexOf(value));
  }

  DialectException unknown(String name, String value, Collection<String> known) {
    return mistake(name, "cannot be " + Quotes.of(value) + "; " + remedy(value, known));
  }

  DialectException mistake(String name, String problem) {
    return new DialectException(
        file
            + ": "
            + path
            + name
            + " "
            + problem
            + (problem.endsWith("?") || problem.endsWith(".") ? "" : "."));
  }

  private JsonNode get(String name, Predicate<JsonNode> isRightType, String type) {
    JsonNode value = fields.getOrDefault(name, MissingNode.getInstance());
    if (has(name) && !isRightType.test(value)) {
      throw mistake(name, "must be " + type);
    }
    return value;
  }

  private static String remedy(String typed, Collection<String> known) {
    return Names.nearest(typed, known)
        .map(nearest -> "did you mean " + nearest + "?")
        .orElse("use one of " + String.join(", ", known));
  }
}
