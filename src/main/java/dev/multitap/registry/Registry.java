package dev.multitap.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.multitap.text.Quotes;
import java.net.URLEncoder;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Fetches and registers schemas, at a pace that a registry can bear. Each method may throw a {@link
 * TryAgainException}. Safe to share between threads.
 */
public final class Registry {
  /** At most 50 requests a second, however many unknown ids come. */
  private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

  /** A failure is the answer to all that is asked for this long. */
  private static final long FAILURE_NANOS = TimeUnit.SECONDS.toNanos(1);

  private static final int MAX_REFERENCES = 1000;

  private final RestClient client;
  private final boolean registers;
  private final LongAdder requests = new LongAdder();
  private long nextRequest = System.nanoTime();
  private @Nullable TryAgainException failure;

  /** Unless it {@code registers}, schemas are only looked up. */
  public Registry(RestClient client, boolean registers) {
    this.client = client;
    this.registers = registers;
  }

  public Optional<SchemaText> byId(int id) {
    return call("/schemas/ids/" + id, null).map(SchemaText::of);
  }

  /**
   * All the schemas to which one refers, directly or not, by name. Each comes after those that it
   * needs.
   *
   * @throws IllegalArgumentException with a clause, if one is missing
   */
  public Map<String, String> referencesOf(SchemaText schema) {
    Map<String, String> found = new LinkedHashMap<>();
    addReferences(schema, new HashSet<>(), found);
    return found;
  }

  private void addReferences(SchemaText schema, Set<String> seen, Map<String, String> found) {
    for (SchemaText.Reference reference : schema.references()) {
      if (seen.size() > MAX_REFERENCES) {
        throw new IllegalArgumentException("it refers to over " + MAX_REFERENCES + " others");
      }
      if (seen.add(reference.name())) {
        SchemaText other =
            call(pathOf(reference.subject()) + "/versions/" + reference.version(), null)
                .map(SchemaText::of)
                .orElseThrow(
                    () ->
                        new IllegalArgumentException(
                            "the registry lacks its reference " + Quotes.of(reference.name())));
        addReferences(other, seen, found);
        found.put(reference.name(), other.schema());
      }
    }
  }

  /** The id of a schema under a subject. */
  public int idOf(String subject, SchemaText schema) {
    return call(pathOf(subject) + (registers ? "/versions" : ""), schema.toJson())
        .orElseThrow(
            () ->
                remember(
                    new TryAgainException(
                        "The subject "
                            + subject
                            + " lacks the output's schema; register it there, or set"
                            + " auto.register.schemas=true. It is "
                            + StringUtils.normalizeSpace(schema.schema()))))
        .path("id")
        .asInt();
  }

  /** How many requests have been made. */
  public long requests() {
    return requests.sum();
  }

  private static String pathOf(String subject) {
    return "/subjects/" + URLEncoder.encode(subject, UTF_8).replace("+", "%20");
  }

  private Optional<JsonNode> call(String path, @Nullable JsonNode body) {
    long turn = takeTurn();
    for (long wait = turn - System.nanoTime(); wait > 0; wait = turn - System.nanoTime()) {
      LockSupport.parkNanos(wait);
    }
    requests.increment();
    try {
      return client.call(path, body);
    } catch (TryAgainException e) {
      throw remember(e);
    }
  }

  private synchronized long takeTurn() {
    long wait = nextRequest - System.nanoTime();
    if (failure != null && wait > 0) {
      throw failure;
    }
    failure = null;
    long turn = System.nanoTime() + Math.max(0, wait);
    nextRequest = turn + PAUSE_NANOS;
    return turn;
  }

  private synchronized TryAgainException remember(TryAgainException latest) {
    failure = latest;
    nextRequest = System.nanoTime() + FAILURE_NANOS;
    return latest;
  }
}
