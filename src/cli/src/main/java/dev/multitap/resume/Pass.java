package dev.multitap.resume;

import static java.util.Objects.requireNonNull;

import dev.multitap.files.Assembler;
import dev.multitap.files.Batch;
import dev.multitap.files.Feed;
import dev.multitap.files.Foresight;
import dev.multitap.files.LogFile;
import dev.multitap.files.Place;
import dev.multitap.files.PressesFormat;
import dev.multitap.files.ReadSettings;
import dev.multitap.files.Rotation;
import dev.multitap.files.Row;
import dev.multitap.keypad.ErrorCode;
import dev.multitap.keypad.Rejection;
import dev.multitap.resume.Log.Extent;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One pass through the files of a load. It gives the rows that no earlier pass has sent. */
final class Pass implements Feed<Row>, Closeable {
  private final Bookmarks bookmarks;
  private final @Nullable Watch watch;
  private final Instant now;
  private final Instant quietSince;
  private final OpenLogs opened;
  private final List<Log> logs;
  private final Map<Log, Extent> extents = new HashMap<>();

  /** For each log, how many of its rows were written more than the idle time ago. */
  private final int[] oldRows;

  private final LogRows rows;
  private final Feed<Row> messages;
  private final List<Ledger> ledgers = new ArrayList<>();
  private final Set<Log> unfinished = new LinkedHashSet<>();
  private boolean hasPaused;
  private boolean atEnd;
  private long sentBefore;

  /** With a watch, the pass follows its logs until that sees some other change. */
  Pass(
      ReadSettings settings,
      OpenLogs opened,
      List<LogFile> files,
      Bookmarks bookmarks,
      Instant now,
      @Nullable Watch watch)
      throws IOException {
    this.bookmarks = bookmarks;
    this.watch = watch;
    this.now = now;
    this.quietSince = now.minus(settings.spec().timing().idleOf(settings.usualDialect()));
    this.opened = opened;
    List<Log> all = opened.index(Rotation.byTimes(files, settings));
    this.logs = OpenLogs.withoutCopies(watch == null ? all : watch.wanted(all, opened));
    this.oldRows = new int[logs.size()];
    for (int i = 0; i < logs.size(); i++) {
      Log log = logs.get(i);
      extents.put(log, extentOf(log, settings));
      // No more is written to a gzip file, though its calls may go on in the next.
      boolean quiet =
          isQuiet(log) || (log.file.isPacked() && i == logs.size() - 1 && watch == null);
      oldRows[i] = quiet ? log.rows() : log.hasPresses() ? rowsSeenLongAgo(log) : 0;
    }
    Foresight foresight =
        LogRows.foresee(
            settings,
            logs,
            log -> extent(log) == Extent.AS_IT_GROWS ? Extent.WHOLE_ROWS : extent(log),
            this::isOld);
    this.rows = new LogRows(logs, this::extent);
    this.messages =
        Batch.rowsOf(
            new Assembler(settings, watch == null ? rows : () -> follow(watch), foresight));
  }

  @Override
  public @Nullable Row next() throws IOException {
    for (Row row; (row = messages.next()) != null; ) {
      Row result = null;
      if (row instanceof Row.StartOfFile start) {
        result = begin(logs.get(start.index()));
      } else if (row instanceof Row.Repeat repeat) {
        markSent(repeat.place());
      } else if (row instanceof Row.OfKeys keys && keys.place().numbers().length > 0) {
        result = unsent(keys);
      } else {
        atEnd |= row instanceof Row.EndOfInput;
        result = row;
      }
      if (result != null) {
        return result;
      }
    }
    return null;
  }

  void markSent(Place place) {
    for (long number : place.numbers()) {
      ledgerOf(number).markSent((int) number);
    }
  }

  /** Brings the bookmarks up to date with the rows that are marked as sent. */
  void checkpoint() {
    ledgers.forEach(ledger -> ledger.saveTo(bookmarks));
    opened.saveNames();
  }

  long sentBefore() {
    return sentBefore;
  }

  /** The logs whose ends have to wait for a later pass. */
  Set<Log> unfinished() {
    return unfinished;
  }

  /** About how many bytes of the files have been dealt with. */
  long bytesDone() {
    return ledgers.stream().mapToLong(ledger -> ledger.log.snapshot.position()).sum();
  }

  /** Tells the watch of the logs that need no reading while they stay as they are. */
  void settle(Watch follower) throws IOException {
    follower.settle(
        ledgers.stream()
            .map(ledger -> ledger.log)
            .filter(log -> extent(log) == Extent.ALL || !log.isUnfinished())
            .filter(log -> !unfinished.contains(log))
            .toList());
  }

  @Override
  public void close() throws IOException {
    checkpoint();
    opened.close();
  }

  private Extent extent(Log log) {
    return requireNonNull(extents.get(log));
  }

  private Extent extentOf(Log log, ReadSettings settings) throws IOException {
    boolean finished = log.file.isPacked() || isQuiet(log);
    if (watch != null
        && !(log.file.isPacked() || (finished && log.name.isRotated()))
        && !settings.readsDocuments()
        && log.file.isUtf8()
        && log.snapshot.size() > 0
        && !endWasSent(log, opened.anyBookmarkOf(log).map(Alignment::sent).orElse(new BitSet()))) {
      return Extent.AS_IT_GROWS;
    }
    return finished || !log.isUnfinished() ? Extent.ALL : Extent.WHOLE_ROWS;
  }

  private static boolean endWasSent(Log log, BitSet sent) {
    return log.growableLength() >= 0 && sent.get(log.rows() - 1);
  }

  private int rowsSeenLongAgo(Log log) throws IOException {
    return opened
        .anyBookmarkOf(log)
        .map(alignment -> alignment.bookmark().seen())
        .filter(seen -> seen.millis() <= quietSince.toEpochMilli())
        .map(seen -> Math.min(seen.rows(), log.rows()))
        .orElse(0);
  }

  private boolean isQuiet(Log log) {
    return !log.snapshot.modified().isAfter(quietSince);
  }

  private boolean isOld(long number) {
    return (int) number < oldRows[Place.fileOf(number)];
  }

  /** The rows as they come, with a pause whenever none has, until the files change otherwise. */
  private @Nullable Batch follow(Watch follower) throws IOException {
    Duration idle = Duration.between(quietSince, now);
    // Rows may lie in a rotated file that came before those which a followed one has now.
    if (hasPaused && follower.hasChanged(extents, idle) && !follower.hasLostAny(logs)) {
      return null;
    }
    Batch next = rows.next();
    hasPaused = next == null;
    if (next != null) {
      // Only the clock parted the messages of presses with no times, and a new reading lacks it.
      return new Batch.Parsed(next.rows().stream().filter(row -> !isSentWithoutTime(row)).toList());
    }
    return follower.hasChanged(extents, idle) ? null : Batch.of(follower.pause(rows.isCutShort()));
  }

  private boolean isSentWithoutTime(Row row) {
    long number =
        row instanceof Row.Press press && !Log.isTimedPress(press)
            ? press.place().lastNumber()
            : -1;
    return number >= 0 && ledgerOf(number).isSent((int) number);
  }

  /** Returns a fault if the log's last row has grown since it was sent. */
  private @Nullable Row begin(Log log) throws IOException {
    // The file before this one may overlap with it, so its bookmark is brought up to date first.
    if (!ledgers.isEmpty()) {
      ledgers.get(ledgers.size() - 1).saveTo(bookmarks);
    }
    Ledger ledger = opened.begin(log);
    ledgers.add(ledger);
    if (extent(log) == Extent.WHOLE_ROWS && !endWasSent(log, ledger.sent)) {
      unfinished.add(log);
    }
    Row.OfKeys row = ledger.grownRow < 0 ? null : log.row(ledger.grownRow);
    return row == null
        ? null
        : grown(row, "This row was sent before it had a line end, and has grown since.");
  }

  /** A row or a message as it is to be dealt with now, or null if it is not. */
  private @Nullable Row unsent(Row.OfKeys row) {
    long[] numbers = row.place().numbers();
    long last = row.place().lastNumber();
    Ledger ledger = ledgerOf(last);
    int sent = 0;
    for (long number : numbers) {
      sent += ledgerOf(number).isSent((int) number) ? 1 : 0;
    }
    if (sent == numbers.length || (watch != null && watch.isSettled(ledger.log))) {
      sentBefore += row instanceof Row.Message ? 1 : 0;
    } else if (atEnd && (rows.isCutShort() || !isOld(last))) {
      ledger.noteLength(now, quietSince);
      Arrays.stream(numbers).forEach(number -> unfinished.add(ledgerOf(number).log));
    } else if (sent > 0 && row instanceof Row.Message message) {
      boolean wasWhole = onlyRepeatsAreNew(message);
      markSent(row.place());
      return wasWhole
          ? null
          : grown(row, "Part of this message was sent before its other presses were read.");
    } else {
      return row;
    }
    return null;
  }

  private boolean onlyRepeatsAreNew(Row.Message row) {
    return row.format() instanceof PressesFormat gathered
        && gathered.message().presses().stream()
            .mapToLong(press -> press.origin().stamp())
            .allMatch(number -> ledgerOf(number).isSent((int) number));
  }

  private static Row grown(Row.OfKeys row, String what) {
    return new Row.Fault(
        row.place().numbered(),
        new Rejection(
            ErrorCode.BAD_SYNTAX,
            what
                + " The topic has only that part; send the whole by hand, without --once, if you"
                + " want it too."),
        row.about());
  }

  private Ledger ledgerOf(long number) {
    return ledgers.get(Place.fileOf(number));
  }
}
