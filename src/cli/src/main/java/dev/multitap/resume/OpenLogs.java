package dev.multitap.resume;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.multitap.files.Batch;
import dev.multitap.files.Feed;
import dev.multitap.files.Foresight;
import dev.multitap.files.LogFile;
import dev.multitap.files.Place;
import dev.multitap.files.ReadSettings;
import dev.multitap.files.Rotation;
import dev.multitap.files.Row;
import dev.multitap.files.UnreadableFileException;
import dev.multitap.keypad.ErrorCode;
import dev.multitap.keypad.Rejection;
import java.io.Closeable;
import java.io.IOException;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * The files of one pass. It opens a few at a time, gives their rows, and keeps a ledger for each
 * until all its rows are dealt with. So a folder of any size needs few open files.
 */
final class OpenLogs implements Feed<Batch>, Closeable {
  /** How many files are opened in one go, and also how many growing logs may stay open. */
  private static final int AT_ONCE = 128;

  final Foresight foresight = new Foresight();
  final InstantSource clock;
  private final ReadSettings settings;
  private final Bookmarks bookmarks;
  private final @Nullable String key;
  private final @Nullable Watch watch;
  private final Copies copies;
  private final Deque<LogFile> waiting = new ArrayDeque<>();
  private final LogRows rows = new LogRows(List.of());
  private final List<Log> open = new ArrayList<>();
  private final Map<Integer, Plan> plans = new HashMap<>();
  private final Map<Integer, Ledger> ledgers = new LinkedHashMap<>();
  private final List<Row> notes = new ArrayList<>();
  private Recognizer recognizer;
  private int nextPlace;
  private long bytesClosed;

  OpenLogs(
      ReadSettings settings,
      Bookmarks bookmarks,
      @Nullable String key,
      InstantSource clock,
      @Nullable Watch watch) {
    this.settings = settings;
    this.bookmarks = bookmarks;
    this.key = key;
    this.clock = clock;
    this.watch = watch;
    this.copies = new Copies(bookmarks, key);
    this.recognizer = new Recognizer(bookmarks, key, any -> {});
  }

  void add(List<LogFile> files) {
    waiting.addAll(Rotation.byTimes(files, settings));
  }

  /** Of logs that grow, null means only that no row has come yet. */
  @Override
  public @Nullable Batch next() throws IOException {
    Batch batch = rows.next();
    if (batch != null || isCutShort()) {
      return batch;
    }
    closeFinished();
    if (waiting.isEmpty() || (watch != null && watch.needsNewPass())) {
      return null;
    }
    openMore();
    Batch said = new Batch.Parsed(List.copyOf(notes));
    notes.clear();
    return said;
  }

  /** Reads on in only some of the logs that grow. Null means that they have no more rows. */
  @Nullable Batch nextAppended(Predicate<Log> chosen) throws IOException {
    return rows.nextAppended(chosen);
  }

  /**
   * Starts the ledger of the log at this place, and returns how the log matches its bookmark, if it
   * has one. Throws if it holds rows that were sent, but fits no bookmark.
   */
  Optional<Alignment> begin(int place) throws IOException {
    Plan plan = requireNonNull(plans.remove(place));
    Log log = plan.log();
    // The file before this one may overlap with it, so its bookmark is brought up to date first.
    Optional.ofNullable(ledgers.get(place - 1)).ifPresent(before -> before.saveTo(bookmarks));
    Optional<Alignment> own = recognizer.bookmarkOf(log);
    BitSet sent;
    try {
      sent = own.isPresent() ? own.get().sent() : bookmarks.firstVersion.sentOf(log, settings);
      copies.requireUnrelated(log, sent, own.map(Alignment::bookmark).orElse(null));
    } catch (IOException e) {
      throw requireNonNullElse(log.failure(), e);
    }
    Ledger ledger = new Ledger(plan, own.orElse(null), key, sent);
    ledgers.put(place, ledger);
    if (watch != null) {
      watch.missing.found(ledger.id);
    }
    return own;
  }

  /** Null once all the rows of that file are dealt with. */
  @Nullable Ledger ledgerAt(int place) {
    return ledgers.get(place);
  }

  Collection<Ledger> ledgers() {
    return ledgers.values();
  }

  boolean isFollowing(Ledger ledger) {
    return rows.growing().contains(ledger.plan);
  }

  boolean isCutShort() {
    return rows.isCutShort(!waiting.isEmpty());
  }

  /** About how many bytes of the files have been dealt with. */
  long bytesDone() {
    return bytesClosed
        + open.stream()
            .filter(log -> plans.values().stream().noneMatch(plan -> plan.log() == log))
            .mapToLong(log -> log.snapshot.position())
            .sum();
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(open.toArray(Closeable[]::new));
  }

  private void openMore() throws IOException {
    // All are opened before any is read, so that a rotation meanwhile cannot shift their names.
    List<Log> logs = new ArrayList<>();
    while (logs.size() < AT_ONCE && !waiting.isEmpty()) {
      Log log = new Log(settings, waiting.remove());
      logs.add(log);
      open.add(log);
    }
    logs.forEach(Log::index);
    recognizer = new Recognizer(bookmarks, key, text -> notes.add(new Row.Remark(text)));
    List<Plan> planned = new ArrayList<>();
    for (Log log : withoutCopies(logs)) {
      Optional<Alignment> own = recognizer.bookmarkOf(log);
      if (watch != null && !watch.wants(log, own.isPresent())) {
        watch.settle(log, null);
      } else if (log.failure() instanceof UnreadableFileException unreadable) {
        Rejection why =
            new Rejection(ErrorCode.BAD_ENVELOPE, String.valueOf(unreadable.getMessage()));
        skip(log, new Row.Fault(new Place(log.file.name(), 1), why, Row.About.NOTHING));
      } else if (watch != null
          && watch.hasPaused()
          && repeatsRowsAlreadyRead(log, own.isPresent())) {
        watch.askForNewPass();
        return;
      } else {
        planned.add(plan(log, own, waiting.isEmpty() && log == logs.get(logs.size() - 1)));
      }
    }
    planned.forEach(plan -> plans.put(plan.place(), plan));
    LogRows.foresee(settings, planned, waiting.isEmpty(), foresight);
    rows.add(planned);
  }

  /** Whether a log that comes while others are followed repeats rows that this pass has read. */
  private boolean repeatsRowsAlreadyRead(Log log, boolean hasBookmark) {
    return (hasBookmark && log.hasPresses())
        || ledgers.values().stream().anyMatch(ledger -> Copies.isCopy(ledger.log, log));
  }

  /** Leaves out, and names, each log that only repeats the start of another. */
  private List<Log> withoutCopies(List<Log> logs) throws IOException {
    List<Log> known = new ArrayList<>();
    ledgers.values().stream().filter(this::isFollowing).forEach(ledger -> known.add(ledger.log));
    List<Log> kept = new ArrayList<>();
    for (Log log : logs) {
      Optional<String> original =
          Stream.concat(
                  Stream.concat(known.stream(), kept.stream()),
                  logs.stream().filter(other -> other.rows() > log.rows()))
              .filter(other -> Copies.isCopy(log, other))
              .map(other -> other.file.name())
              .findFirst();
      original = original.isPresent() ? original : copies.sentOriginalOf(log, logs);
      if (original.isPresent()) {
        skip(
            log,
            new Row.Remark(
                log.file.name() + " is a copy of " + original.get() + ", and is skipped."));
      } else {
        kept.add(log);
      }
    }
    return kept;
  }

  private void skip(Log log, Row why) throws IOException {
    notes.add(why);
    if (watch != null) {
      watch.settle(log, null);
    }
  }

  private Plan plan(Log log, Optional<Alignment> own, boolean isLast) throws IOException {
    Instant now = clock.instant();
    Instant quietSince = now.minus(settings.idle());
    boolean isQuiet = !log.facts().modifiedAt().isAfter(quietSince);
    Log.Extent extent;
    if (isFollowed(log, isQuiet) && !hasSentUnendedLine(log, own)) {
      extent = Log.Extent.AS_IT_GROWS;
    } else if (log.file.isPacked() || isQuiet || !log.isUnfinished()) {
      extent = Log.Extent.ALL;
    } else {
      extent = Log.Extent.WHOLE_ROWS;
    }
    // Old rows are those after which the idle time has passed. A gzip file never grows, so all its
    // rows count as old too, unless its calls could go on in a later file.
    int oldRows =
        isQuiet || (log.file.isPacked() && isLast && watch == null)
            ? log.rows()
            : own.map(it -> it.bookmark().seen())
                .filter(seen -> seen.millis() <= quietSince.toEpochMilli())
                .map(seen -> Math.min(seen.rows(), log.rows()))
                .orElse(0);
    return new Plan(log, nextPlace++, extent, oldRows, now);
  }

  /** Whether a log is to stay open for more rows. A quiet rotated part is not, unless named. */
  private boolean isFollowed(Log log, boolean isQuiet) {
    if (watch == null || (isQuiet && log.name.isRotated() && !watch.wasNamed(log))) {
      return false;
    }
    return !log.file.isPacked()
        && !settings.readsDocuments()
        && log.file.isUtf8()
        && log.facts().size() > 0;
  }

  /** Whether the log's last line has no end, and was sent all the same. */
  private static boolean hasSentUnendedLine(Log log, Optional<Alignment> own) {
    return log.growableLength() >= 0 && own.filter(it -> it.sent().get(log.rows() - 1)).isPresent();
  }

  /**
   * Closes the logs that are not followed, and retires those that are done. If too many are
   * followed, the smallest are closed too, since they are quickest to read again.
   */
  private void closeFinished() throws IOException {
    Set<Plan> growing = rows.growing();
    growing.stream()
        .sorted(Comparator.comparingLong(plan -> plan.log().snapshot.position()))
        .limit(Math.max(0, growing.size() - AT_ONCE))
        .toList()
        .forEach(growing::remove);
    Set<Log> followed = growing.stream().map(Plan::log).collect(Collectors.toSet());
    for (Log log : List.copyOf(open)) {
      if (!followed.contains(log)) {
        bytesClosed += log.facts().size();
        open.remove(log);
        log.close();
      }
    }
    for (Ledger ledger : List.copyOf(ledgers.values())) {
      if (!followed.contains(ledger.log) && ledger.isDone()) {
        retire(ledger);
      }
    }
  }

  /** Forgets a file whose rows are all dealt with. A follower reads it again only if it changes. */
  void retire(Ledger ledger) throws IOException {
    ledger.saveTo(bookmarks);
    ledgers.remove(ledger.plan.place());
    foresight.close(ledger.plan.place());
    if (watch != null) {
      watch.settle(ledger.log, ledger.id);
    }
  }
}
