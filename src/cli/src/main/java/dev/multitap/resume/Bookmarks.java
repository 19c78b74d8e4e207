package dev.multitap.resume;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.multitap.files.Rotation;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The bookmarks of all the files that one source has sent to one topic. */
public final class Bookmarks {
  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
          .build();

  private final Map<String, Bookmark> byId = new HashMap<>();

  /**
   * An index from each label, such as an inode or a file name, to the ids of the bookmarks that
   * have it. It saves comparing a file with every bookmark. See {@link #labelsOf}.
   */
  private final Map<String, Set<String>> byLabel = new HashMap<>();

  private final Map<String, Bookmark> changed = new LinkedHashMap<>();
  final FirstVersionBookmarks firstVersion = new FirstVersionBookmarks();

  public static byte[] toJson(Bookmark bookmark) {
    return JSON.valueToTree(bookmark).toString().getBytes(UTF_8);
  }

  /**
   * Loads a stored bookmark of any version. A null {@code json} removes the bookmark with that id.
   *
   * @throws IOException if it cannot be read. The message lacks its subject, as in "is no bookmark"
   */
  public void load(String id, byte @Nullable [] json, Instant storedAt) throws IOException {
    remove(id);
    firstVersion.remove(id);
    if (json == null) {
      return;
    }
    try {
      JsonNode fields = JSON.readTree(json);
      int version = fields.path("version").asInt(1);
      if (version > Bookmark.VERSION) {
        throw new IOException("is of a later release; upgrade Multitap");
      } else if (version == Bookmark.VERSION) {
        add(JSON.treeToValue(fields, Bookmark.class));
      } else if (version == SecondVersionBookmark.VERSION) {
        add(JSON.treeToValue(fields, SecondVersionBookmark.class).upgraded(storedAt));
      } else {
        firstVersion.put(id, fields, storedAt);
      }
    } catch (JsonProcessingException | IllegalArgumentException e) {
      throw new IOException("is no bookmark", e);
    }
  }

  Collection<Bookmark> all() {
    return byId.values();
  }

  Optional<Bookmark> get(@Nullable String id) {
    return Optional.ofNullable(byId.get(id));
  }

  /** Those whose file could have become this one, by its inode or its name. */
  List<Bookmark> near(FileFacts file) {
    Rotation.Name name = file.name();
    String log = String.valueOf(Path.of(name.log()).getFileName());
    return Stream.of("inode " + file.inode(), "inode ", log, log + "/" + name.date())
        .flatMap(label -> byLabel.getOrDefault(label, Set.of()).stream())
        .distinct()
        .map(id -> requireNonNull(byId.get(id)))
        .toList();
  }

  void put(Bookmark bookmark) {
    remove(bookmark.id());
    add(bookmark);
    changed.put(bookmark.id(), bookmark);
  }

  /** Updates a bookmark with its file's current path, size and times, and clears {@code gone}. */
  void found(@Nullable String id, FileFacts file) {
    get(id)
        .filter(bookmark -> bookmark.gone() || !bookmark.file().equals(file))
        .ifPresent(bookmark -> put(bookmark.foundAt(file)));
  }

  /** Those that were put since the last call, which the caller will store. */
  List<Bookmark> takeChanged() {
    List<Bookmark> taken = List.copyOf(changed.values());
    changed.clear();
    return taken;
  }

  private void add(Bookmark bookmark) {
    labelsOf(bookmark.file())
        .forEach(
            label -> byLabel.computeIfAbsent(label, any -> new HashSet<>(2)).add(bookmark.id()));
    byId.put(bookmark.id(), bookmark);
  }

  private void remove(String id) {
    Bookmark old = byId.remove(id);
    for (String label : old == null ? List.<String>of() : labelsOf(old.file())) {
      byLabel.computeIfPresent(label, (same, ids) -> ids.remove(id) && ids.isEmpty() ? null : ids);
    }
  }

  private static List<String> labelsOf(FileFacts file) {
    Rotation.Name name = file.name();
    return List.of(
        "inode " + file.inode(),
        String.valueOf(name.path().getFileName()),
        Path.of(name.log()).getFileName() + "/" + name.date());
  }
}
