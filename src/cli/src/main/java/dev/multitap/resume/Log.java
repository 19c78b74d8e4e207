package dev.multitap.resume;

import static java.util.Objects.requireNonNull;

import dev.multitap.files.Batch;
import dev.multitap.files.Feed;
import dev.multitap.files.LogFile;
import dev.multitap.files.Place;
import dev.multitap.files.ReadSettings;
import dev.multitap.files.Rotation;
import dev.multitap.files.Row;
import dev.multitap.files.TextFile;
import dev.multitap.text.Time;
import java.io.IOException;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One file of a pass, whose rows that hold keys, or should, are numbered and hashed. */
final class Log {
  final LogFile file;
  final Snapshot snapshot;
  final Rotation.Name name;

  private final ReadSettings settings;
  private final RowHashes hashes = new RowHashes();

  /** How many rows come before the first that has no proper end. */
  private int wholeRows;

  private boolean unfinished;
  private int lastRowLength;
  private boolean hasPresses;
  private boolean hasTimes;
  private @Nullable IOException failure;

  /** Reads the file for the first time. A failure is kept, since the rows before it can be sent. */
  Log(ReadSettings settings, LogFile original, Snapshot snapshot) {
    this.settings = settings;
    this.file = original.readFrom(snapshot::open);
    this.snapshot = snapshot;
    this.name = Rotation.Name.of(requireNonNull(original.regularFile()));
    try (TextFile text = new TextFile(settings, file)) {
      index(text::nextWhole);
      wholeRows = rows();
      unfinished = text.isUnfinished();
      index(text);
    } catch (IOException e) {
      failure = e;
    }
  }

  private void index(Feed<Batch> batches) throws IOException {
    int count = rows();
    Feed<Row> rows = Batch.rowsOf(batches);
    for (Row row; (row = rows.next()) != null; ) {
      if (hasNumber(row)) {
        index(count++, (Row.OfKeys) row);
      }
    }
  }

  private void index(int number, Row.OfKeys row) throws IOException {
    byte[] plain = RowHashes.plain(row.source());
    hashes.put(number, RowHashes.of(plain, plain.length));
    lastRowLength = plain.length;
    hasPresses |= row instanceof Row.Press;
    hasTimes = hasTimes || row.about().millis() != null || isTimedPress(row);
  }

  static boolean isTimedPress(Row row) {
    return row instanceof Row.Press press && press.event().time().form() != Time.Form.UNKNOWN;
  }

  private static boolean hasNumber(Row row) {
    return row instanceof Row.Press press ? press.event().key() != null : row instanceof Row.OfKeys;
  }

  LongBuffer hashes() {
    return hashes.all();
  }

  int rows() {
    return hashes().limit();
  }

  boolean hasPresses() {
    return hasPresses;
  }

  boolean hasTimes() {
    return hasTimes;
  }

  @Nullable IOException failure() {
    return failure;
  }

  /** Whether its last line has no end, or it is one document, to which more could be added. */
  boolean isUnfinished() {
    return unfinished;
  }

  /** The length of the last row if that may yet grow, or else -1. */
  int growableLength() {
    return unfinished && wholeRows < rows() ? lastRowLength : -1;
  }

  boolean startsWith(Log other) {
    return other.rows() <= rows() && hashes().slice(0, other.rows()).equals(other.hashes());
  }

  /** Reads the file again, as the one at this place in its pass. */
  Reading read(int place, Extent extent) throws IOException {
    LogFile source = extent == Extent.AS_IT_GROWS ? file.readFrom(snapshot::follow) : file;
    return new Reading(new TextFile(settings, source), place, extent);
  }

  /** One row, which takes a whole reading. */
  Row.@Nullable OfKeys row(int number) throws IOException {
    Feed<Row> rows = Batch.rowsOf(read(0, Extent.ALL));
    for (Row row; (row = rows.next()) != null; ) {
      if (row instanceof Row.OfKeys found && found.place().lastNumber() == number) {
        return found;
      }
    }
    return null;
  }

  /** Whether a row starts with one of this length and hash. */
  boolean rowStartsWith(int number, int length, long hash) throws IOException {
    Row.OfKeys row = row(number);
    byte[] plain = row == null ? new byte[0] : RowHashes.plain(row.source());
    return plain.length > length && RowHashes.of(plain, length) == hash;
  }

  /** How much of a log is read. */
  enum Extent {
    ALL,
    /** All but the rows that lack their proper end. */
    WHOLE_ROWS,
    /** The whole rows, with those that are appended later. */
    AS_IT_GROWS
  }

  /** The rows with their numbers. Of a log that grows, null means only that none has come yet. */
  final class Reading implements Feed<Batch> {
    private final TextFile text;
    private final int place;
    private final Extent extent;
    private int next;

    private Reading(TextFile text, int place, Extent extent) {
      this.text = text;
      this.place = place;
      this.extent = extent;
    }

    @Override
    public @Nullable Batch next() throws IOException {
      Batch batch = extent == Extent.ALL ? text.next() : text.nextWhole();
      if (batch == null) {
        unfinished = extent == Extent.AS_IT_GROWS ? text.isUnfinished() : unfinished;
        return null;
      }
      List<Row> rows = new ArrayList<>();
      for (Row row : batch.rows()) {
        rows.add(hasNumber(row) ? number((Row.OfKeys) row) : row);
      }
      return new Batch.Parsed(rows);
    }

    private Row number(Row.OfKeys row) throws IOException {
      if (extent == Extent.AS_IT_GROWS && next >= wholeRows) {
        index(wholeRows++, row);
      }
      return row.numbered(Place.number(place, next++));
    }
  }
}
