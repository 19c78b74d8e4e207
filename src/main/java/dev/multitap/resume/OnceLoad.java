package dev.multitap.resume;

import static java.util.Objects.requireNonNull;

import dev.multitap.files.Assembler;
import dev.multitap.files.LogFile;
import dev.multitap.files.LogReader;
import dev.multitap.files.Row;
import dev.multitap.keypad.ErrorCode;
import dev.multitap.keypad.Rejection;
import java.io.Closeable;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * One run of {@code send --once}: it hands on the rows of some files that no earlier run has sent.
 */
public final class OnceLoad {
  /** Sends a message or reports any other row. Returns whether it has sent a message. */
  @FunctionalInterface
  public interface Uploader {
    boolean take(Row row);
  }

  private final LogReader reader;
  private final Bookmarks bookmarks;
  private final @Nullable String key;
  private final Uploader uploader;
  private final Instant now;
  private final Instant quietSince;
  private final List<Snapshot> snapshots = new ArrayList<>();
  private final NavigableMap<Integer, Ledger> ledgers = new TreeMap<>();

  /** The rows that were written more than the idle time ago, by their numbers in the run. */
  private final BitSet oldRows = new BitSet();

  private final List<String> unfinished = new ArrayList<>();
  private long sentBefore;
  private long bytesBefore;
  private @Nullable Log current;

  public OnceLoad(
      LogReader reader, Bookmarks bookmarks, @Nullable String key, Instant now, Uploader uploader) {
    this.reader = reader;
    this.bookmarks = bookmarks;
    this.key = key;
    this.uploader = uploader;
    this.now = now;
    this.quietSince = now.minus(reader.spec().idle());
  }

  /**
   * Reads the files in their order.
   *
   * @param atSafePoint called whenever {@link #takeBookmarks} covers exactly what has been sent
   * @param atEnd called at the last such point, also if a file cannot be read to its end
   */
  public void run(List<LogFile> files, Runnable atSafePoint, Runnable atEnd) throws IOException {
    try (RowHashes hashes = new RowHashes()) {
      List<Log> logs = index(files, hashes);
      MessagePass pass = new MessagePass(reader, logs, this::isFinished, oldRows::get);
      try {
        pass.run(
            this::begin,
            (row, numbers) -> {
              take(row, numbers);
              atSafePoint.run();
            });
      } catch (IOException e) {
        atEnd.run();
        throw e;
      }
      noteWaiting(pass.waiting());
      atEnd.run();
    } finally {
      IOUtils.close(snapshots.toArray(Closeable[]::new));
    }
  }

  /** The bookmarks that have changed since the last call. */
  public List<Bookmark> takeBookmarks() {
    return ledgers.values().stream().filter(Ledger::hasChanged).map(Ledger::takeBookmark).toList();
  }

  public long sentBefore() {
    return sentBefore;
  }

  /** The files whose ends have to wait for a later run. */
  public List<String> unfinished() {
    return unfinished;
  }

  /** About how many bytes of the files have been dealt with. */
  public long bytesDone() {
    return bytesBefore
        + (current == null ? 0 : current.file.bytesRead() % Math.max(1, current.snapshot.size()));
  }

  /** All are opened first, so that a rotation during the run cannot shift their names. */
  private List<Log> index(List<LogFile> files, RowHashes hashes) throws IOException {
    for (LogFile file : files) {
      snapshots.add(new Snapshot(requireNonNull(file.regularFile())));
    }
    List<Log> all = new ArrayList<>();
    for (int i = 0; i < files.size(); i++) {
      all.add(new Log(reader, files.get(i), snapshots.get(i), hashes));
    }
    hashes.seal();
    List<Log> logs =
        all.stream()
            .filter(log -> all.stream().noneMatch(other -> isEarlierCopy(log, other)))
            .toList();
    for (Log log : logs) {
      // No more is written to a gzip file, though its calls may go on in the next.
      boolean quiet =
          isQuiet(log) || (log.file.isPacked() && log.equals(logs.get(logs.size() - 1)));
      oldRows.set(
          log.first,
          log.first + (quiet ? log.rows() : log.hasPresses() ? rowsSeenLongAgo(log) : 0));
    }
    return logs;
  }

  private static boolean isEarlierCopy(Log log, Log other) {
    return log.rows() > 0
        && log.failure() == null
        && (other.rows() > log.rows() || other.first < log.first)
        && other.startsWith(log);
  }

  private int rowsSeenLongAgo(Log log) throws IOException {
    return bookmarks
        .continuedBy(log, key)
        .map(alignment -> alignment.bookmark().seen())
        .filter(seen -> seen.millis() <= quietSince.toEpochMilli())
        .map(seen -> Math.min(seen.rows(), log.rows()))
        .orElse(0);
  }

  private boolean isQuiet(Log log) {
    return !log.snapshot.modified().isAfter(quietSince);
  }

  private boolean isFinished(Log log) {
    return log.file.isPacked() || isQuiet(log);
  }

  /** The file before this one may overlap with it, so its bookmark is brought up to date first. */
  private void begin(Log log) throws IOException {
    if (current != null) {
      bytesBefore += current.snapshot.size();
      Optional.ofNullable(ledgers.get(current.first))
          .map(Ledger::bookmark)
          .ifPresent(bookmarks::put);
    }
    current = log;
    Optional<Alignment> earlier = bookmarks.continuedBy(log, key);
    Bookmark own = earlier.map(Alignment::bookmark).orElse(null);
    IOException failure = log.failure();
    BitSet sent;
    try {
      sent =
          earlier.isPresent() ? earlier.get().sent() : bookmarks.firstVersion.sentOf(log, reader);
      bookmarks.requireUnrelated(log, key, sent, own);
    } catch (IOException e) {
      throw failure == null ? e : failure;
    }
    Ledger ledger =
        new Ledger(
            log,
            own == null ? UUID.randomUUID().toString() : own.id(),
            key,
            sent,
            own == null ? null : own.seen());
    if (log.rows() > 0) {
      ledgers.put(log.first, ledger);
    }
    int grown = earlier.map(Alignment::grownRow).orElse(-1);
    if (grown >= 0) {
      log.row(grown)
          .ifPresent(
              row ->
                  reportGrown(
                      row, "This row was sent before it had a line end, and has grown since."));
      ledger.touch();
    }
    boolean endWasSent = log.rows() > 0 && sent.get(log.rows() - 1) && log.growableLength() >= 0;
    if (log.isUnfinished() && !isFinished(log) && !endWasSent) {
      unfinished.add(log.file.name());
    }
  }

  private void take(Row row, int[] numbers) {
    int[] rows = numbers.length == 1 && numbers[0] == Assembler.UNNUMBERED ? new int[0] : numbers;
    int sent = 0;
    for (int number : rows) {
      sent += ledgerOf(number).isSent(number) ? 1 : 0;
    }
    if (sent > 0 && sent == rows.length) {
      sentBefore += row instanceof Row.Message ? 1 : 0;
      return;
    }
    boolean done;
    if (sent > 0 && row instanceof Row.Message) {
      reportGrown(row, "Part of this message was sent before its other presses were read.");
      done = true;
    } else {
      done = uploader.take(row) || row instanceof Row.Skipped;
    }
    for (int i = 0; done && i < rows.length; i++) {
      ledgerOf(rows[i]).markSent(rows[i]);
    }
  }

  private void reportGrown(Row row, String what) {
    Rejection grown =
        new Rejection(
            ErrorCode.BAD_SYNTAX,
            what
                + " The topic has only that part; send the whole by hand, without --once, if you"
                + " want it too.");
    if (row instanceof Row.Message message) {
      uploader.take(new Row.Fault(message.place(), grown, message.about()));
    } else {
      uploader.take(
          new Row.Fault(
              row instanceof Row.Press press ? press.place() : ((Row.Fault) row).place(),
              grown,
              Row.About.NOTHING));
    }
  }

  private void noteWaiting(Set<Integer> lastRows) {
    lastRows.stream()
        .filter(number -> !ledgerOf(number).isSent(number))
        .map(this::ledgerOf)
        .distinct()
        .forEach(
            ledger -> {
              ledger.noteLength(now, quietSince);
              if (!unfinished.contains(ledger.log.file.name())) {
                unfinished.add(ledger.log.file.name());
              }
            });
  }

  private Ledger ledgerOf(int number) {
    return requireNonNull(ledgers.floorEntry(number)).getValue();
  }
}
