package dev.multitap.keypad;

import dev.multitap.language.Language;
import dev.multitap.text.Quotes;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * A set of dialects, found by name. Immutable, and safe to share between threads.
 *
 * <pre>{@code
 * if (Dialects.builtIn().get("multi-tap").decode("44 444") instanceof Text text) {
 *   System.out.println(text); // HI
 * }
 * }</pre>
 */
public final class Dialects {
  private static final int DEFAULT_MAX_MESSAGE_BYTES = 256 * 1024;
  private static final Dialects BUILT_IN =
      new Dialects(DialectFile.builtIn(), DEFAULT_MAX_MESSAGE_BYTES);

  private final Catalog catalog;
  private final int maxMessageBytes;
  private final Map<String, Definition> byName = new HashMap<>();

  /** By main name. Each is compiled on first use, since a short run needs only one. */
  private final Map<String, Dialect> compiled = new ConcurrentHashMap<>();

  private Dialects(Catalog catalog, int maxMessageBytes) {
    this.catalog = catalog;
    this.maxMessageBytes = maxMessageBytes;
    for (Definition definition : catalog.definitions()) {
      definition.names().forEach(name -> byName.put(name, definition));
    }
  }

  /** The dialects of the packaged mapping table. */
  public static Dialects builtIn() {
    return BUILT_IN;
  }

  /**
   * These dialects and those of a TOML file. Where both have a name, the file's dialect gets it.
   *
   * @throws DialectException if the file cannot be read or has a mistake
   */
  public Dialects with(Path file) {
    return new Dialects(DialectFile.add(catalog, file), maxMessageBytes);
  }

  /**
   * The lists that a dialect file names, for a program that watches them for changes. They need not
   * exist, and are not read.
   *
   * @throws DialectException if the file cannot be read
   */
  public static List<Path> listsOf(Path file) {
    return DialectFile.lists(file);
  }

  /** Warnings about list entries that were left out, each with its file and line. */
  public List<String> warnings() {
    return catalog.definitions().stream()
        .flatMap(definition -> Stream.ofNullable(definition.list()))
        .flatMap(list -> list.warnings().stream())
        .distinct()
        .toList();
  }

  /** These dialects with another size limit than 256 KiB. Language models stay at 8 KiB or less. */
  public Dialects withMaxMessageBytes(int limit) {
    return limit == maxMessageBytes ? this : new Dialects(catalog, limit);
  }

  /** Every dialect, in the order of their files. */
  public List<Dialect> all() {
    return catalog.definitions().stream().map(this::compile).toList();
  }

  /** The dialect with this name or alias, whatever its case and the space around it. */
  public Optional<Dialect> find(String name) {
    // A log may name a dialect in every row, and most names need no normalizing.
    return Optional.ofNullable(byName.get(name))
        .or(() -> Optional.ofNullable(byName.get(Names.normalize(name))))
        .map(this::compile);
  }

  /**
   * Like {@link #find}, for a name that should exist.
   *
   * @throws DialectException with the message of {@link #unknown}
   */
  public Dialect get(String name) {
    return find(name).orElseThrow(() -> new DialectException(unknown(name).message()));
  }

  /** The rejection for a name that {@link #find} does not know. It suggests the nearest. */
  public Rejection unknown(String name) {
    String remedy =
        Names.nearest(name, byName.keySet())
            .map(nearest -> "did you mean " + nearest + "?")
            .orElse("see `multitap dialects`, or define it in a dialect file.");
    return new Rejection(
        ErrorCode.UNKNOWN_DIALECT, "There is no dialect " + Quotes.of(name) + "; " + remedy);
  }

  /**
   * Reads a message in every dialect as {@code auto} would, leaving out lookups, phonewords and
   * those that choose among others. The map goes from a dialect's name to its result. The texts
   * come first, from the likeliest down, each with its confidence among them all. Then come the
   * dialects that refuse. A message over 8 KiB is not weighed, so the exact dialects read it
   * strictly and give no confidence.
   */
  public Map<String, Result> decodeInEach(byte[] message) {
    List<Definition> keypads =
        catalog.definitions().stream()
            .filter(
                definition -> definition.notation().isExact() || definition.notation().isInferred())
            .toList();
    Map<String, Result> results = new LinkedHashMap<>();
    if (message.length <= Math.min(maxMessageBytes, Definition.MAX_INFERRED_BYTES)
        && Cursor.checkUtf8(message) == null) {
      results.putAll(
          new Auto(keypads.stream().filter(Auto::canWeigh).toList(), Language.ENGLISH)
              .readInEach(message));
    }
    Map<String, Result> refusals = new LinkedHashMap<>();
    for (Definition definition : keypads) {
      if (!results.containsKey(definition.name())) {
        Result strict = compile(definition).decode(message);
        (strict instanceof Text ? results : refusals).put(definition.name(), strict);
      }
    }
    results.putAll(refusals);
    return Collections.unmodifiableMap(results);
  }

  private Dialect compile(Definition definition) {
    return compiled.computeIfAbsent(
        definition.name(), name -> new Dialect(definition, maxMessageBytes));
  }
}
