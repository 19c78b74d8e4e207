package dev.multitap.resume;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.multitap.files.Assembler;
import dev.multitap.files.Batch;
import dev.multitap.files.Feed;
import dev.multitap.files.Foresight;
import dev.multitap.files.PressesFormat;
import dev.multitap.files.ReadSettings;
import dev.multitap.files.Rotation;
import dev.multitap.files.Row;
import dev.multitap.presses.Event;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The bookmarks of version 1, one for each run, which count a file's messages and digest them in
 * their order. They are only read: a file that goes on from one gets a bookmark of today's kind.
 */
final class FirstVersionBookmarks {
  private static final int DIGEST_DIGITS = 16;
  private static final long USUAL_TIMEOUT_MILLIS = 1000;

  /** The first so many messages of a file, and the start of their digest. */
  private record Prefix(long messages, long digest) {}

  /**
   * One stored bookmark. {@code first} is the digest of the file's first message, and {@code
   * reached} covers all that was sent. {@code early} ends a few messages into the run: a file that
   * matches it but not {@code reached} is an edited or shortened copy.
   */
  private record Mark(
      long first, Prefix reached, @Nullable Prefix early, int hashOfName, long storedAt) {
    /**
     * Whether this bookmark may belong to a log. If the log's rows could match by chance, it must
     * also have the same name, or be unchanged since the bookmark was stored.
     */
    boolean mayBeOf(Log log) {
      return log.isKnownByItsRows()
          || hashOfName == hashOf(log.name)
          || log.facts().modifiedAt().toEpochMilli() <= storedAt;
    }
  }

  private final Map<UUID, Mark> marks = new HashMap<>();

  void put(String id, JsonNode fields, Instant storedAt) {
    String file = StringUtils.substringBeforeLast(fields.path("place").asText(), ":");
    JsonNode early = fields.path("early");
    marks.put(
        uuid(id),
        new Mark(
            start(fields.path("first")),
            prefix(fields.path("reached")),
            early.isObject() ? prefix(early) : null,
            hashOf(Rotation.Name.of(Path.of(file.isEmpty() ? "-" : file))),
            storedAt.toEpochMilli()));
  }

  private static int hashOf(Rotation.Name name) {
    return String.valueOf(Path.of(name.log()).getFileName()).hashCode();
  }

  void remove(String id) {
    marks.remove(uuid(id));
  }

  /** A year of runs must fit a small heap, and a UUID takes less of it than its text. */
  private static UUID uuid(String id) {
    return UUID.nameUUIDFromBytes(id.getBytes(UTF_8));
  }

  private static Prefix prefix(JsonNode fields) {
    return new Prefix(fields.path("messages").asLong(), start(fields.path("digest")));
  }

  private static long start(JsonNode digest) {
    return Long.parseUnsignedLong(StringUtils.left(digest.asText(), DIGEST_DIGITS), 16);
  }

  /**
   * The rows of a file that these bookmarks have sent. Throws if it is an edited copy of such a
   * file.
   */
  BitSet sentOf(Log log, ReadSettings settings) throws IOException {
    if (marks.isEmpty()) {
      return new BitSet();
    }
    // Version 1 counted every report of a key as a press, so no debouncing applies here.
    ReadSettings counting = settings.countingEveryReport();
    Search search = search(log, counting, Row.Message::source);
    if (log.hasPresses()) {
      Search merged = search(log, counting, FirstVersionBookmarks::withRepeatsMerged);
      search = merged.furthest > search.furthest ? merged : search;
    }
    // A message of presses includes its sender and time. So if even the first message matches a
    // bookmark, this is that bookmark's file, and it has been edited or cut.
    if (search.furthestEarly > search.furthest
        || (log.hasPresses() && search.furthest == 0 && !search.reached.isEmpty())) {
      throw Copies.overlap(log, "a file that starts alike");
    }
    return search.sent;
  }

  private Search search(Log log, ReadSettings settings, Function<Row.Message, byte[]> source)
      throws IOException {
    Search search = new Search(log);
    List<Plan> whole = List.of(new Plan(log, 0, Log.Extent.ALL, log.rows(), Instant.EPOCH));
    Foresight foresight = new Foresight();
    LogRows.foresee(settings, whole, true, foresight);
    Feed<Row> rows = Batch.rowsOf(new Assembler(settings, new LogRows(whole), foresight));
    for (Row row; (row = rows.next()) != null; ) {
      if (row instanceof Row.Message message) {
        boolean overlong =
            settings.spec().isBare() && message.source().length > settings.maxMessageBytes();
        search.add(overlong ? new byte[0] : source.apply(message), message.place().numbers());
      }
    }
    return search;
  }

  /** These bookmarks digested timed presses of T9 with each quick repeat of a key left out. */
  private static byte[] withRepeatsMerged(Row.Message message) {
    if (!(message.format() instanceof PressesFormat gathered)) {
      return message.source();
    }
    StringBuilder keys = new StringBuilder();
    Event.Press before = null;
    for (Event.Press press : gathered.message().presses()) {
      boolean repeats =
          before != null
              && before.key().equals(press.key())
              && press.time().millis() - before.time().millis() <= USUAL_TIMEOUT_MILLIS;
      keys.append(repeats ? "" : press.key());
      before = press;
    }
    return gathered.source(keys.toString());
  }

  /**
   * Digests one file's messages in order. Whenever the digest equals a bookmark's, all the rows
   * read so far count as sent.
   */
  private final class Search {
    final BitSet sent = new BitSet();
    final Set<Prefix> reached = new HashSet<>();
    long furthest;
    long furthestEarly;

    private final Set<Prefix> early = new HashSet<>();
    private final MessageDigest sha = DigestUtils.getSha256Digest();
    private final BitSet read = new BitSet();
    private int lowestUnconfirmed = Integer.MAX_VALUE;
    private long messages;
    private final Log log;

    Search(Log log) {
      this.log = log;
    }

    void add(byte[] source, long[] numbers) {
      if (messages > 0 && reached.isEmpty()) {
        return;
      }
      sha.update(ByteBuffer.allocate(Integer.BYTES).putInt(source.length).array());
      sha.update(source);
      Prefix prefix = new Prefix(++messages, digestSoFar());
      if (messages == 1) {
        marks.values().stream()
            .filter(mark -> mark.first == prefix.digest && mark.mayBeOf(log))
            .forEach(
                mark -> {
                  reached.add(mark.reached);
                  early.add(requireNonNullElse(mark.early, mark.reached));
                });
      }
      for (long number : numbers) {
        read.set((int) number);
        lowestUnconfirmed = Math.min(lowestUnconfirmed, (int) number);
      }
      furthestEarly = early.contains(prefix) ? messages : furthestEarly;
      if (reached.contains(prefix)) {
        furthest = messages;
        for (int row = lowestUnconfirmed; row >= 0; row = read.nextSetBit(row + 1)) {
          sent.set(row);
        }
        lowestUnconfirmed = Integer.MAX_VALUE;
      }
    }

    private long digestSoFar() {
      try {
        return ByteBuffer.wrap(((MessageDigest) sha.clone()).digest()).getLong();
      } catch (CloneNotSupportedException e) {
        throw new IllegalStateException(e);
      }
    }
  }
}
