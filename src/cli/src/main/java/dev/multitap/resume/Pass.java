package dev.multitap.resume;

import static java.util.Objects.requireNonNull;

import dev.multitap.files.Assembler;
import dev.multitap.files.Batch;
import dev.multitap.files.Feed;
import dev.multitap.files.Place;
import dev.multitap.files.PressesFormat;
import dev.multitap.files.ReadSettings;
import dev.multitap.files.Row;
import dev.multitap.keypad.ErrorCode;
import dev.multitap.keypad.Rejection;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** One pass through the files of a load. It gives the rows that no earlier pass has sent. */
final class Pass implements Feed<Row>, Closeable {
  private final Bookmarks bookmarks;
  private final @Nullable Watch watch;
  private final Duration idle;
  private final OpenLogs logs;
  private final Feed<Row> messages;
  private final Set<String> unfinished = new LinkedHashSet<>();
  private final AtomicLong sentBefore = new AtomicLong();
  private boolean hasJustPaused;
  private boolean atEnd;

  /** With a watch, the pass follows its logs, and takes in new ones, until one is rotated. */
  Pass(ReadSettings settings, OpenLogs logs, Bookmarks bookmarks, @Nullable Watch watch) {
    this.bookmarks = bookmarks;
    this.watch = watch;
    this.idle = settings.idle();
    this.logs = logs;
    Feed<Batch> rows = watch == null ? logs : () -> follow(watch);
    this.messages = Batch.rowsOf(new Assembler(settings, rows, logs.foresight));
  }

  @Override
  public @Nullable Row next() throws IOException {
    for (Row row; (row = messages.next()) != null; ) {
      Row result = null;
      if (row instanceof Row.StartOfFile start) {
        result = begin(start.index());
      } else if (row instanceof Row.Repeat repeat) {
        forEachRow(repeat.place(), Ledger::markDealtWith);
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
    forEachRow(place, Ledger::markSent);
  }

  /** Brings the bookmarks up to date with the rows that are marked as sent. */
  void checkpoint() {
    logs.ledgers().forEach(ledger -> ledger.saveTo(bookmarks));
  }

  long sentBefore() {
    return sentBefore.get();
  }

  /** The names of the files whose ends have to wait for a later pass. */
  Set<String> unfinished() {
    return unfinished;
  }

  long bytesDone() {
    return logs.bytesDone();
  }

  /** After the last row: spares the next pass the logs that need no more reading. */
  void retireFinished() throws IOException {
    for (Ledger ledger : List.copyOf(logs.ledgers())) {
      if (ledger.isDone()) {
        logs.retire(ledger);
      }
    }
  }

  @Override
  public void close() throws IOException {
    checkpoint();
    if (watch != null) {
      logs.ledgers().forEach(ledger -> watch.missing.expect(ledger.id));
    }
    logs.close();
  }

  /** The rows as they come, with a pause whenever none has, until the watch wants a new pass. */
  private @Nullable Batch follow(Watch follower) throws IOException {
    if (hasJustPaused) {
      logs.add(follower.look(logs, idle));
    }
    // Once a new pass is due, read on only in logs that were deleted or moved away: no later pass
    // can open them. The others must wait, since after copytruncate their next rows are in the
    // copy.
    Batch next = follower.needsNewPass() ? logs.nextAppended(follower::hasLost) : logs.next();
    hasJustPaused = next == null;
    if (next != null) {
      // Presses with no times were grouped into messages by when they arrived, which a second
      // reading cannot reproduce. So sent ones are dropped here, before they are grouped.
      return new Batch.Parsed(next.rows().stream().filter(row -> !isSentWithoutTime(row)).toList());
    }
    return follower.needsNewPass() ? null : follower.pause(logs.isCutShort());
  }

  private boolean isSentWithoutTime(Row row) {
    boolean isSent =
        row instanceof Row.Press press
            && !press.event().isTimed()
            && press.place().lastNumber() >= 0
            && isSent(press.place().lastNumber());
    if (isSent) {
      forEachRow(((Row.Press) row).place(), Ledger::markDealtWith);
    }
    return isSent;
  }

  /** Returns a fault if the log's last row has grown since it was sent. */
  private @Nullable Row begin(int place) throws IOException {
    int grownRow = logs.begin(place).map(Alignment::grownRow).orElse(-1);
    Ledger ledger = requireNonNull(logs.ledgerAt(place));
    Log log = ledger.log;
    if (ledger.plan.extent() == Log.Extent.WHOLE_ROWS
        && !(log.growableLength() >= 0 && ledger.isSent(log.rows() - 1))) {
      unfinished.add(log.file.name());
    }
    Row.OfKeys row = grownRow < 0 ? null : log.row(grownRow);
    return row == null
        ? null
        : grown(row, "This row was sent before it had a line end, and has grown since.");
  }

  /**
   * What to give the caller for a row or message: the row itself, or a fault if only part of it was
   * sent before. Null if it was dealt with before, or must wait for more presses.
   */
  private @Nullable Row unsent(Row.OfKeys row) {
    Place place = row.place();
    Ledger ledger = logs.ledgerAt(Place.fileOf(place.lastNumber()));
    if (ledger == null) {
      return null;
    }
    int sent = 0;
    for (long number : place.numbers()) {
      sent += isSent(number) ? 1 : 0;
    }
    boolean wasDealtWith =
        sent == place.numbers().length || (watch != null && watch.isSettled(ledger.log.facts()));
    boolean isOld = (int) place.lastNumber() < ledger.plan.oldRows();
    if (!wasDealtWith && atEnd && (logs.isCutShort() || !isOld)) {
      ledger.noteLength(idle, logs.clock.instant());
      forEachRow(place, (holder, number) -> unfinished.add(holder.log.file.name()));
      return null;
    }
    forEachRow(place, Ledger::markDealtWith);
    if (wasDealtWith) {
      sentBefore.addAndGet(row instanceof Row.Message ? 1 : 0);
      return null;
    } else if (sent > 0 && row instanceof Row.Message message) {
      boolean wasWhole = onlyBouncesAreNew(message);
      markSent(place);
      return wasWhole
          ? null
          : grown(row, "Part of this message was sent before its other presses were read.");
    }
    return row;
  }

  private boolean onlyBouncesAreNew(Row.Message row) {
    return row.format() instanceof PressesFormat gathered
        && gathered.message().presses().stream()
            .allMatch(press -> isSent(press.origin().rowNumber()));
  }

  private static Row grown(Row.OfKeys row, String what) {
    return new Row.Fault(
        row.place().numbered(),
        new Rejection(
            ErrorCode.INCOMPLETE_MESSAGE,
            what
                + " The topic has only that part; send the whole by hand, without --once, if you"
                + " want it too."),
        row.about());
  }

  /** The rows of a file that is retired count as sent. */
  private boolean isSent(long number) {
    Ledger ledger = logs.ledgerAt(Place.fileOf(number));
    return ledger == null || ledger.isSent((int) number);
  }

  private void forEachRow(Place place, ObjIntConsumer<Ledger> action) {
    for (long number : place.numbers()) {
      Ledger ledger = logs.ledgerAt(Place.fileOf(number));
      if (ledger != null) {
        action.accept(ledger, (int) number);
      }
    }
  }
}
