package dev.multitap.resume;

import static java.nio.charset.StandardCharsets.UTF_8;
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
import java.io.Closeable;
import java.io.IOException;
import java.nio.LongBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One file of a pass. Its rows with keys, refused ones included, are numbered and hashed. */
final class Log implements Closeable {
  final LogFile file;
  final Snapshot snapshot;
  final Rotation.Name name;

  private final ReadSettings settings;
  private final RowHashes hashes = new RowHashes();
  private final RowHashes lines = new RowHashes();
  private FileFacts facts;

  private int wholeRows;

  private boolean unfinished;
  private byte[] lastRow = new byte[0];
  private boolean hasPresses;
  private long firstTime;
  private @Nullable IOException failure;

  /** Opens the file. It has no rows until it is indexed. */
  Log(ReadSettings settings, LogFile original) throws IOException {
    Path path = requireNonNull(original.regularFile());
    this.settings = settings;
    this.snapshot = new Snapshot(path);
    this.file = original.readFrom(snapshot::open);
    this.name = Rotation.Name.of(path);
    this.facts = snapshot.facts();
  }

  /** Another file, indexed in the same way. */
  Log sibling(Path path) throws IOException {
    Log other = new Log(settings, file.sibling(path));
    other.index();
    return other;
  }

  /** Reads the file for the first time. A failure is kept, since the rows before it can be sent. */
  void index() {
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
    lines.put(number, row.place().line());
    lastRow = plain;
    hasPresses |= row instanceof Row.Press;
    firstTime = firstTime == 0 ? hashOfTime(row) : firstTime;
  }

  /** 0 if a row has no time, or only one that counts from the start of its call. */
  private static long hashOfTime(Row.OfKeys row) {
    Long millis = row.about().millis();
    Time time =
        row instanceof Row.Press press
            ? press.event().time()
            : millis == null ? Time.UNKNOWN : new Time(millis, 0, Time.Form.CERTAIN);
    byte[] text = (time.millis() + " " + row.about().sender()).getBytes(UTF_8);
    return time.form() == Time.Form.UNKNOWN || time.isElapsed()
        ? 0
        : RowHashes.of(text, text.length);
  }

  private static boolean hasNumber(Row row) {
    return row instanceof Row.Press press ? press.key() != null : row instanceof Row.OfKeys;
  }

  LongBuffer hashes() {
    return hashes.all();
  }

  int rows() {
    return hashes.count();
  }

  boolean hasPresses() {
    return hasPresses;
  }

  /** How many rows come before the first that has no proper end. */
  int wholeRows() {
    return wholeRows;
  }

  long hashOf(int row) {
    return hashes.get(row);
  }

  long lineOf(int row) {
    return lines.get(row);
  }

  /** A hash of the first time in the file and that row's sender, or 0 if it has no times. */
  long firstTime() {
    return firstTime;
  }

  /**
   * Whether its rows alone identify it: they have times, or are so varied that only a copy would
   * hold the same ones.
   */
  boolean isKnownByItsRows() {
    return firstTime != 0 || Likeness.areVaried(IntStream.range(0, rows()).mapToLong(this::hashOf));
  }

  /** The file as it was when it was opened, or last seen to grow. */
  FileFacts facts() {
    return facts;
  }

  void hasGrownTo(FileFacts now) {
    facts = now;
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
    return unfinished && wholeRows < rows() ? lastRow.length : -1;
  }

  boolean startsWith(Log other) {
    return other.rows() <= rows() && hashes().slice(0, other.rows()).equals(other.hashes());
  }

  /**
   * Reads the file again. {@code place} is its index in the pass, and goes into each row's number.
   */
  Reading read(int place, Extent extent) throws IOException {
    LogFile source = extent == Extent.AS_IT_GROWS ? file.readFrom(snapshot::follow) : file;
    return new Reading(new TextFile(settings, source), place, extent);
  }

  /** The row with this number, or null. It is slow, since it reads the file from the start. */
  Row.@Nullable OfKeys row(int number) throws IOException {
    Feed<Row> rows = Batch.rowsOf(read(0, Extent.ALL));
    for (Row row; (row = rows.next()) != null; ) {
      if (row instanceof Row.OfKeys found && found.place().lastNumber() == number) {
        return found;
      }
    }
    return null;
  }

  /** A row as it is hashed. */
  byte[] plainRow(int number) throws IOException {
    Row.OfKeys row = number == rows() - 1 ? null : row(number);
    return row == null ? lastRow : RowHashes.plain(row.source());
  }

  @Override
  public void close() throws IOException {
    snapshot.close();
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
