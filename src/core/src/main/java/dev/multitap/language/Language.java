package dev.multitap.language;

import static java.util.Objects.requireNonNull;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.ref.SoftReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A model that is unpacked on first use, once for all threads, and let go again if the heap runs
 * short.
 */
public final class Language {
  private static final Map<String, Language> SHIPPED =
      Stream.of("en", "pinyin", "zh", "de", "fr", "es", "it", "pt", "nl", "ru", "pl", "cs")
          .collect(
              Collectors.toMap(name -> name, Language::packaged, (a, b) -> a, LinkedHashMap::new));

  public static final Language ENGLISH = requireNonNull(SHIPPED.get("en"));
  public static final Language CHINESE = requireNonNull(SHIPPED.get("zh"));

  private final String name;
  private final Supplier<InputStream> file;
  private volatile SoftReference<LanguageModel> unpacked = new SoftReference<>(null);

  private Language(String name, Supplier<InputStream> file) {
    this.name = name;
    this.file = file;
  }

  private static Language packaged(String name) {
    return new Language(name, () -> Language.class.getResourceAsStream(name + ".model"));
  }

  public static Optional<Language> shipped(String name) {
    return Optional.ofNullable(SHIPPED.get(name));
  }

  public static Set<String> shippedNames() {
    return Collections.unmodifiableSet(SHIPPED.keySet());
  }

  /**
   * A file that {@link Trainer} wrote. It is checked now, so that a damaged one stops start-up and
   * not a later record, and its bytes are kept, so that it may change. The exception's message says
   * what is wrong with it.
   */
  public static Language load(Path path) throws IOException {
    // Checked first, so that a huge file that is no model is refused before it fills the heap.
    LanguageModel model;
    try (InputStream in = new BufferedInputStream(new FileInputStream(path.toFile()))) {
      model = ModelFile.read(in, path.toString());
    }
    byte[] bytes = Files.readAllBytes(path);
    Language language = new Language(path.toString(), () -> new ByteArrayInputStream(bytes));
    language.unpacked = new SoftReference<>(model);
    return language;
  }

  public LanguageModel model() {
    LanguageModel model = unpacked.get();
    return model != null ? model : unpack();
  }

  private synchronized LanguageModel unpack() {
    LanguageModel model = unpacked.get();
    if (model == null) {
      try (InputStream in = file.get()) {
        model = ModelFile.read(in, name);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      unpacked = new SoftReference<>(model);
    }
    return model;
  }

  @Override
  public String toString() {
    return name;
  }
}
