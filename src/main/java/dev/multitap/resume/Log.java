package dev.multitap.resume;

import dev.multitap.files.Assembler;
import dev.multitap.files.LogFile;
import dev.multitap.files.LogReader;
import dev.multitap.files.Row;
import java.io.IOException;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** One file of a run, whose rows that hold keys, or should, are numbered and hashed. */
final class Log {
  final LogFile file;
  final Snapshot snapshot;

  /** The number in the whole run of its first row. */
  final int first;

  private final LogReader reader;
  private final RowHashes hashes;
  private int rows;

  /** How many rows come before the first that has no proper end, or -1 if all have one. */
  private int finishedRows = -1;

  private int lastRowLength;
  private boolean hasPresses;
  private @Nullable IOException failure;

  /** Reads the file for the first time. A failure is kept, since the rows before it can be sent. */
  Log(LogReader reader, LogFile original, Snapshot snapshot, RowHashes hashes) {
    this.reader = reader;
    this.file = original.readFrom(snapshot::open);
    this.snapshot = snapshot;
    this.hashes = hashes;
    this.first = hashes.count();
    try {
      reader.read(file, batch -> batch.rows().get().forEach(this::index));
    } catch (IOException e) {
      failure = e;
    }
  }

  private void index(Row row) {
    byte[] source = numberedSource(row);
    if (source != null) {
      byte[] plain = RowHashes.plain(source);
      hashes.add(RowHashes.of(plain, plain.length));
      lastRowLength = plain.length;
      rows++;
    }
    hasPresses |= row instanceof Row.Press;
    finishedRows = row instanceof Row.Unfinished && finishedRows < 0 ? rows : finishedRows;
  }

  /** Null for a row that has no number. */
  private static byte @Nullable [] numberedSource(Row row) {
    if (row instanceof Row.Press press) {
      return press.event().key() == null ? null : press.source();
    }
    return row instanceof Row.Message message
        ? message.source()
        : row instanceof Row.Fault fault ? fault.source() : null;
  }

  LongBuffer hashes() {
    return hashes.slice(first, rows);
  }

  int rows() {
    return rows;
  }

  boolean hasPresses() {
    return hasPresses;
  }

  @Nullable IOException failure() {
    return failure;
  }

  /** Whether its last line has no end, or it is one document, to which more could be added. */
  boolean isUnfinished() {
    return finishedRows >= 0;
  }

  /** The length of the last row if that may yet grow, or else -1. */
  int growableLength() {
    return isUnfinished() && finishedRows < rows ? lastRowLength : -1;
  }

  boolean startsWith(Log other) {
    return other.rows <= rows && hashes.slice(first, other.rows).equals(other.hashes());
  }

  /**
   * Hands on each row with its number in the run. Unless {@code toTheEnd}, it stops at what is
   * unfinished.
   */
  void read(boolean toTheEnd, ObjIntConsumer<Row> sink) throws IOException {
    int[] next = {first};
    boolean[] stopped = {false};
    try {
      reader.read(
          file,
          batch -> {
            for (Row row : batch.rows().get()) {
              stopped[0] |= !toTheEnd && row instanceof Row.Unfinished;
              if (!stopped[0]) {
                sink.accept(row, numberedSource(row) == null ? Assembler.UNNUMBERED : next[0]++);
              }
            }
          });
    } catch (IOException e) {
      // Half a header is no fault while it is being written.
      if (!stopped[0]) {
        throw e;
      }
    }
  }

  /** One row, which takes a whole reading. */
  Optional<Row> row(int index) throws IOException {
    List<Row> found = new ArrayList<>();
    read(
        true,
        (row, number) -> {
          if (number == first + index) {
            found.add(row);
          }
        });
    return found.stream().findFirst();
  }

  /** Whether a row starts with one of this length and hash. */
  boolean rowStartsWith(int index, int length, long hash) throws IOException {
    return row(index)
        .map(Log::numberedSource)
        .map(RowHashes::plain)
        .filter(plain -> plain.length > length && RowHashes.of(plain, length) == hash)
        .isPresent();
  }
}
