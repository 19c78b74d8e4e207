package dev.multitap.keypad;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import dev.multitap.language.LanguageModel;
import java.io.BufferedInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Reads a TOML file of letter tables and dialects, and settles what its names refer to. */
final class DialectFile {
  private static final String LATIN = "latin";
  private static final int MAX_FILE_BYTES = 1 << 20;
  private static final Pattern NAME =
      Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{M}\\p{N}._+-]{0,63}");

  private final Path file;
  private final TomlTable entries;
  private final Map<String, Map<String, String>> letterTables;
  private final Map<String, String> mainNames = new TreeMap<>();
  private final Map<String, Definition> definitions = new HashMap<>();
  private final Set<String> beingDefined = new LinkedHashSet<>();
  private final Map<String, Supplier<LanguageModel>> languages =
      new HashMap<>(Map.of("en", LanguageModel.ENGLISH, "pinyin", LanguageModel.PINYIN));

  private DialectFile(Catalog earlier, Path file, TomlTable root) {
    root.allowOnly(List.of("letters", "dialects"));
    this.file = file;
    this.entries = root.table("dialects");
    this.letterTables = new TreeMap<>(earlier.letterTables());
    for (Definition definition : earlier.definitions()) {
      definitions.put(definition.name(), definition);
      mainNames.put(definition.name(), definition.name());
      definition.aliases().forEach(alias -> mainNames.put(alias, definition.name()));
    }
    addLetterTables(root.table("letters"));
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
      return read(Catalog.EMPTY, Path.of("dialects.toml"), toml);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Catalog add(Catalog earlier, Path file) {
    try (InputStream toml = new BufferedInputStream(new FileInputStream(file.toFile()))) {
      return read(earlier, file, toml);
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

  private static Catalog read(Catalog earlier, Path file, InputStream in) throws IOException {
    byte[] bytes = in.readNBytes(MAX_FILE_BYTES + 1);
    if (bytes.length > MAX_FILE_BYTES) {
      throw new DialectException(file + " is over 1 MiB, the limit for a dialect file.");
    }
    String toml = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    JsonNode root = new TomlMapper().readTree(toml.replace("\uFEFF", ""));
    DialectFile reader = new DialectFile(earlier, file, new TomlTable(file.toString(), "", root));
    List<Definition> all = new ArrayList<>(earlier.definitions());
    reader.entries.names().forEach(name -> all.add(reader.define(name)));
    return new Catalog(reader.letterTables, all);
  }

  /** The dialect that a field of an entry names. */
  Definition dialect(TomlTable entry, String field, String name) {
    String mainName = mainNames.get(Names.normalize(name));
    if (mainName == null) {
      throw entry.unknown(field, name, mainNames.keySet());
    }
    if (beingDefined.contains(mainName)) {
      String loop = String.join(" -> ", beingDefined) + " -> " + mainName;
      throw entry.mistake(field, "makes a loop (" + loop + "); remove one of its links");
    }
    return define(mainName);
  }

  /** The letter table that an entry names, with the keys it leaves out taken from the Latin one. */
  Map<String, String> letters(TomlTable entry) {
    String name = entry.text("letters", LATIN);
    Map<String, String> own = letterTables.get(Names.normalize(name));
    if (own == null) {
      throw entry.unknown("letters", name, letterTables.keySet());
    }
    Map<String, String> letters = new HashMap<>(letterTables.get(LATIN));
    letters.putAll(own);
    return letters;
  }

  /** A user's model is loaded now, so that a damaged one stops start-up and not a later record. */
  Supplier<LanguageModel> language(TomlTable entry) {
    String name = entry.text("language", "");
    try {
      Supplier<LanguageModel> known =
          languages.getOrDefault(Names.normalize(name), languages.get(name));
      if (known == null) {
        LanguageModel model = LanguageModel.load(file.resolveSibling(name));
        known = () -> model;
        languages.put(name, known);
      }
      return known;
    } catch (IOException | InvalidPathException e) {
      throw entry.mistake("language", "must be en, pinyin or a trained model: " + e.getMessage());
    }
  }

  private Definition define(String name) {
    Definition definition = definitions.get(name);
    if (definition == null) {
      TomlTable entry = entries.table(name);
      beingDefined.add(name);
      Definition parent =
          entry.has("extends")
              ? dialect(entry, "extends", entry.text("extends", ""))
              : Definition.defaults(letters(entry));
      definition = DialectEntry.read(name, entry, parent, this);
      beingDefined.remove(name);
      definitions.put(name, definition);
    }
    return definition;
  }

  private void addLetterTables(TomlTable tables) {
    for (String name : tables.names()) {
      TomlTable table = tables.table(name);
      for (String key : table.names()) {
        if (!Key.isOneCharacter(key)) {
          throw table.mistake(key, "must be one key, as in 2 = \"ABC\"");
        }
      }
      if (letterTables.put(name, DialectEntry.cycles(table)) != null) {
        throw tables.mistake(name, "is already taken; choose another name");
      }
    }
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
