package dev.multitap.keypad;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import java.io.BufferedInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a TOML file of letter tables and dialects, each dialect after those that it names. */
final class DialectFile {
  private static final int MAX_FILE_BYTES = 1 << 20;
  private static final Pattern NAME =
      Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{M}\\p{N}._+-]{0,63}");

  private final TomlTable entries;
  private final Scope scope;

  /** For each name and alias in this file, the main name of its dialect. */
  private final Map<String, String> mainNames = new TreeMap<>();

  private final Map<String, Definition> defined = new HashMap<>();

  private DialectFile(Catalog earlier, TomlTable root) {
    root.allowOnly(List.of("letters", "dialects"));
    this.entries = root.table("dialects");
    this.scope = new Scope(earlier, root.table("letters"));
    for (String name : entries.names()) {
      claim(name, name, entries, name);
      TomlTable entry = entries.table(name);
      entry
          .texts("aliases")
          .forEach(alias -> claim(Names.normalize(alias), name, entry, "aliases"));
    }
  }

  static Catalog builtIn() {
    try (InputStream toml = DialectFile.class.getResourceAsStream("/dev/multitap/dialects.toml")) {
      return new DialectFile(Catalog.EMPTY, parse(Path.of("dialects.toml"), toml)).catalog();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Catalog add(Catalog earlier, Path file) {
    return new DialectFile(earlier, parse(file)).catalog();
  }

  static List<Path> lists(Path file) {
    TomlTable entries = parse(file).table("dialects");
    return entries.names().stream()
        .map(entries::table)
        .filter(entry -> entry.has("list"))
        .map(entry -> entry.path("list"))
        .toList();
  }

  private static TomlTable parse(Path file) {
    try (InputStream toml = new BufferedInputStream(new FileInputStream(file.toFile()))) {
      return parse(file, toml);
    } catch (CharacterCodingException e) {
      throw new DialectException(file + " is not UTF-8; save it with that encoding.");
    } catch (JsonProcessingException e) {
      JsonLocation place = e.getLocation();
      throw new DialectException(
          file
              + (place == null ? "" : ":" + place.getLineNr())
              + ": not valid TOML: "
              + e.getOriginalMessage()
              + "; check that texts, and keys such as \"#\", are in quotes.");
    } catch (IOException e) {
      throw new DialectException("Cannot read the dialect file " + e.getMessage() + ".");
    }
  }

  private static TomlTable parse(Path file, InputStream in) throws IOException {
    byte[] bytes = in.readNBytes(MAX_FILE_BYTES + 1);
    if (bytes.length > MAX_FILE_BYTES) {
      throw new DialectException(file + " is over 1 MiB, the limit for a dialect file.");
    }
    String toml = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    JsonNode root = new TomlMapper().readTree(toml.replace("\uFEFF", ""));
    return new TomlTable(file, "", root);
  }

  private Catalog catalog() {
    return scope.catalog(entries.names().stream().map(this::define).toList());
  }

  /** Keeps its own stack, because a chain of dialects may be deeper than a thread's. */
  private Definition define(String name) {
    Deque<String> stack = new ArrayDeque<>(List.of(name));
    Set<String> waiting = new LinkedHashSet<>();
    Definition definition;
    while ((definition = defined.get(name)) == null) {
      String next = stack.element();
      waiting.add(next);
      String needed = firstUndefinedReference(next, waiting);
      if (needed != null) {
        stack.push(needed);
      } else {
        Definition read = DialectEntry.read(next, entries.table(next), scope);
        scope.add(read);
        defined.put(next, read);
        waiting.remove(stack.pop());
      }
    }
    return definition;
  }

  private @Nullable String firstUndefinedReference(String name, Set<String> waiting) {
    TomlTable entry = entries.table(name);
    for (String field : List.of("extends", "candidates")) {
      for (String reference : DialectEntry.references(entry, field)) {
        String other = mainNames.get(Names.normalize(reference));
        boolean known = scope.dialectNames().contains(Names.normalize(reference));
        if (other == null && !known) {
          throw entry.unknown(field, reference, allNames());
        }
        // If a dialect extends or lists its own name, that means the one from an earlier file.
        if (other == null || defined.containsKey(other) || (other.equals(name) && known)) {
          continue;
        }
        if (waiting.contains(other)) {
          String loop = String.join(" -> ", waiting) + " -> " + other;
          throw entry.mistake(field, "makes a loop (" + loop + "); remove one of its links");
        }
        return other;
      }
    }
    return null;
  }

  private Set<String> allNames() {
    Set<String> names = new TreeSet<>(scope.dialectNames());
    names.addAll(mainNames.keySet());
    return names;
  }

  private void claim(String name, String mainName, TomlTable table, String field) {
    if (!NAME.matcher(name).matches()) {
      throw table.mistake(field, "must be named with 1 to 64 letters, digits and marks of . _ + -");
    }
    if (mainNames.putIfAbsent(name, mainName) != null) {
      throw table.mistake(
          field, "uses the name " + name + ", which is already taken; choose another");
    }
  }
}
