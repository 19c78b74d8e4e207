package dev.multitap.logs;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** One program's way of logging keys. The resource {@code formats.toml} explains the fields. */
record NamedFormat(String marker, List<LinePattern> patterns, Map<String, String> keys) {
  private static final JsonNode TABLES = load();

  static List<String> names() {
    return TABLES.propertyStream().map(Map.Entry::getKey).toList();
  }

  static NamedFormat of(String name) {
    JsonNode table = requireNonNull(TABLES.get(name), name);

    return new NamedFormat(
        table.path("marker").asText(),
        table
            .path("patterns")
            .valueStream()
            .map(regex -> new LinePattern(regex.asText(), Layout.MAX_ROW_BYTES))
            .toList(),
        table
            .path("keys")
            .propertyStream()
            .collect(Collectors.toMap(Map.Entry::getKey, key -> key.getValue().asText())));
  }

  private static JsonNode load() {
    try (InputStream toml = NamedFormat.class.getResourceAsStream("formats.toml")) {
      return new TomlMapper().readTree(toml);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
