package dev.multitap.resume;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import java.io.IOException;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The bookmarks of all the files that have been sent to one topic. */
public final class Bookmarks {
  private static final ObjectMapper JSON =
      new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);
  private static final ObjectReader STRICT =
      JSON.readerFor(Bookmark.class)
          .with(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES);

  private final Map<String, Bookmark> byId = new HashMap<>();
  private final Map<String, Bookmark> changed = new LinkedHashMap<>();
  final FirstVersionBookmarks firstVersion = new FirstVersionBookmarks();

  public static byte[] toJson(Bookmark bookmark) {
    return JSON.valueToTree(bookmark).toString().getBytes(UTF_8);
  }

  /**
   * Takes a stored bookmark of any version, or with null, its removal.
   *
   * @throws IOException with the rest of a sentence about it
   */
  public void load(String id, byte @Nullable [] json) throws IOException {
    byId.remove(id);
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
        byId.put(id, STRICT.readValue(fields));
      } else {
        firstVersion.put(id, fields);
      }
    } catch (JsonProcessingException | IllegalArgumentException e) {
      throw new IOException("is no bookmark", e);
    }
  }

  void put(Bookmark bookmark) {
    byId.put(bookmark.id(), bookmark);
    changed.put(bookmark.id(), bookmark);
  }

  void rename(String id, String file) {
    Bookmark bookmark = byId.get(id);
    if (bookmark != null && !bookmark.file().equals(file)) {
      put(bookmark.renamed(file));
    }
  }

  /** Those that were put since the last call, which the caller will store. */
  List<Bookmark> takeChanged() {
    List<Bookmark> taken = List.copyOf(changed.values());
    changed.clear();
    return taken;
  }

  /**
   * The bookmark that a file goes on from: of those whose rows it holds, the one that has sent
   * most.
   */
  Optional<Alignment> continuedBy(Log log, @Nullable String key, Predicate<Bookmark> mayBeIts)
      throws IOException {
    List<Alignment> found = new ArrayList<>();
    for (Bookmark bookmark : candidates(key)) {
      Alignment.of(bookmark, log).filter(any -> mayBeIts.test(bookmark)).ifPresent(found::add);
    }
    return found.stream()
        .max(
            Comparator.<Alignment>comparingInt(alignment -> alignment.sent().cardinality())
                .thenComparing(
                    alignment -> alignment.bookmark().name().isRotated() == log.name.isRotated()));
  }

  /** Throws if the rows that are not known to be sent include some that were. */
  void requireUnrelated(
      Log log,
      @Nullable String key,
      BitSet sent,
      @Nullable Bookmark own,
      Predicate<Bookmark> mayBeIts)
      throws IOException {
    if (sent.cardinality() == log.rows()) {
      return;
    }
    LongBuffer rows = log.hashes();
    List<Bookmark> others =
        candidates(key).stream()
            .filter(other -> other.reached() > 0 && (own == null || !other.id().equals(own.id())))
            .toList();
    Optional<Bookmark> related =
        others.stream()
            .filter(
                other ->
                    own == null
                        && (Overlaps.startAlike(rows, other.head())
                            || (isCutDown(log, other) && mayBeIts.test(other))))
            .findAny()
            .or(() -> Overlaps.findShared(rows, sent, others));
    if (related.isPresent()) {
      throw overlap(log, related.get().file());
    }
  }

  static IOException overlap(Log log, String sentAs) {
    return new IOException(
        log.file.name()
            + " holds rows that were sent from "
            + sentAs
            + ", but it is shorter or has been edited, so nothing of it is sent. Put only the rows"
            + " that are new in a file of their own, and send that in its place.");
  }

  private static boolean isCutDown(Log log, Bookmark other) {
    return other.file().equals(log.file.name())
        && log.rows() <= other.head().length
        && log.hashes().equals(LongBuffer.wrap(other.head(), 0, log.rows()));
  }

  /** A few rows that were sent under another key say nothing about this file. */
  private List<Bookmark> candidates(@Nullable String key) {
    return byId.values().stream()
        .filter(
            bookmark ->
                Objects.equals(bookmark.key(), key) || bookmark.reached() >= Overlaps.SHORTEST)
        .toList();
  }
}
