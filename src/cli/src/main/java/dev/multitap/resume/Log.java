package dev.multitap.resume;

import static java.util.Objects.requireNonNull;

import dev.multitap.files.Batch;
import dev.multitap.files.Batches;
import dev.multitap.files.Feed;
import dev.multitap.files.LogFile;
import dev.multitap.files.LogReader;
import dev.multitap.files.Place;
import dev.multitap.files.Rotation;
import dev.multitap.files.Row;
import dev.multitap.text.Time;
import java.io.IOException;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One file of a round, whose rows that hold keys, or should, are numbered and hashed. */
final class Log {
  final LogFile file;
  final Snapshot snapshot;
  final Rotation.Name name;

  private final LogReader reader;
  private final RowHashes hashes = new RowHashes();

  /** How many rows come before the first that has no proper end. */
  private int wholeRows;

  private boolean unfinished;
  private int lastRowLength;
  private boolean hasPresses;
  private boolean hasTimes;
  private @Nullable IOException failure;

  /** Reads the file for the first time. A failure is kept, since the rows before it can be sent. */
  Log(LogReader reader, LogFile original, Snapshot snapshot) {
    this.reader = reader;
    this.file = original.readFrom(snapshot::open);
    this.snapshot = snapshot;
    this.name = Rotation.Name.of(requireNonNull(original.regularFile()));
    try (Batches batches = reader.open(file)) {
      index(batches::nextWhole);
      wholeRows = rows();
      unfinished = batches.isUnfinished();
      index(batches);
    } catch (IOException e) {
      failure = e;
    }
  }

  private void index(Feed<Batch> batches) throws IOException {
    int count = rows();
    for (Batch batch; (batch = batches.next()) != null; ) {
      for (Row row : batch.rows()) {
        if (hasNumber(row)) {
          index(count++, (Row.OfKeys) row);
        }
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

  /** Reads the file again, as the one at this place in its round. */
  Reading read(int place, Extent extent) throws IOException {
    LogFile source = extent == Extent.AS_IT_GROWS ? file.readFrom(snapshot::follow) : file;
    return new Reading(reader.open(source), place, extent);
  }

  /** One row, which takes a whole reading. */
  Optional<Row.OfKeys> row(int number) throws IOException {
    Reading reading = read(0, Extent.ALL);
    for (List<Row> rows; (rows = reading.next()) != null; ) {
      for (Row row : rows) {
        if (row instanceof Row.OfKeys found && found.place().lastNumber() == number) {
          return Optional.of(found);
        }
      }
    }
    return Optional.empty();
  }

  /** Whether a row starts with one of this length and hash. */
  boolean rowStartsWith(int number, int length, long hash) throws IOException {
    return row(number)
        .map(row -> RowHashes.plain(row.source()))
        .filter(plain -> plain.length > length && RowHashes.of(plain, length) == hash)
        .isPresent();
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
  final class Reading implements Feed<List<Row>> {
    private final Batches batches;
    private final int place;
    private final Extent extent;
    private int next;

    private Reading(Batches batches, int place, Extent extent) {
      this.batches = batches;
      this.place = place;
      this.extent = extent;
    }

    @Override
    public @Nullable List<Row> next() throws IOException {
      Batch batch = extent == Extent.ALL ? batches.next() : batches.nextWhole();
      if (batch == null) {
        unfinished = extent == Extent.AS_IT_GROWS ? batches.isUnfinished() : unfinished;
        return null;
      }
      List<Row> rows = new ArrayList<>();
      for (Row row : batch.rows()) {
        rows.add(hasNumber(row) ? number((Row.OfKeys) row) : row);
      }
      return rows;
    }

    private Row number(Row.OfKeys row) throws IOException {
      if (extent == Extent.AS_IT_GROWS && next >= wholeRows) {
        index(wholeRows++, row);
      }
      return row.numbered(Place.number(place, next++));
    }
  }
}
