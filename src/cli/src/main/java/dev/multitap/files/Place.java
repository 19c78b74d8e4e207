package dev.multitap.files;

import dev.multitap.keypad.Rejection;
import dev.multitap.presses.Message;
import dev.multitap.presses.Origin;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.time.DurationFormatUtils;

/**
 * Where a row starts.
 *
 * @param line in a recording, the milliseconds from its start
 * @param isTime whether it lies in a recording, and so {@code line} is such a time
 * @param numbers those that {@code send --once} has given to this row, or to the rows of the
 *     presses that it was made of, in ascending order
 */
public record Place(String file, long line, boolean isTime, long[] numbers) {

  public Place(String file, long line) {
    this(file, line, false, ArrayUtils.EMPTY_LONG_ARRAY);
  }

  /**
   * The high 32 bits of a row's number are its file's index in the load, and the low 32 are its
   * own.
   */
  public static long number(int file, int row) {
    return (long) file << Integer.SIZE | row;
  }

  public static int fileOf(long number) {
    return (int) (number >> Integer.SIZE);
  }

  /** The highest of its numbers, or -1 if it has none. */
  public long lastNumber() {
    return numbers.length == 0 ? Origin.NO_NUMBER : numbers[numbers.length - 1];
  }

  public Place numbered(long... rows) {
    return new Place(file, line, isTime, rows);
  }

  /** What to add to the line of a fault within the row. */
  public long linesBefore() {
    return isTime ? 0 : line - 1;
  }

  static Place inRecording(String file, long millis) {
    return new Place(file, millis, true, ArrayUtils.EMPTY_LONG_ARRAY);
  }

  /** The origin of a press at this place in a recording. */
  Origin origin() {
    return Origin.ofRow(file + "@", line, ArrayUtils.EMPTY_BYTE_ARRAY);
  }

  /**
   * The place of a press. Its origin's source is the file's name and a colon, as in {@code
   * keys.log:}, or for a recording an at sign.
   */
  static Place of(Origin origin) {
    Place place =
        new Place(
            StringUtils.chop(origin.source()),
            origin.position(),
            origin.source().endsWith("@"),
            ArrayUtils.EMPTY_LONG_ARRAY);
    return origin.rowNumber() == Origin.NO_NUMBER ? place : place.numbered(origin.rowNumber());
  }

  static Place of(Message message) {
    Place first = of(message.origin());
    return first.numbers.length == 0
        ? first
        : first.numbered(
            Stream.concat(message.presses().stream(), message.bounces().stream())
                .mapToLong(event -> event.origin().rowNumber())
                .filter(number -> number != Origin.NO_NUMBER)
                .sorted()
                .toArray());
  }

  /**
   * A rejection as compilers write theirs, so that editors can jump to it. Its line counts from
   * this one.
   */
  public String describe(Rejection rejection) {
    return (isTime
            ? toString()
            : file + ":" + (line - 1 + rejection.line()) + ":" + rejection.column())
        + ": "
        + rejection.code()
        + ": "
        + rejection.message();
  }

  @Override
  public String toString() {
    return isTime
        ? file + "@" + DurationFormatUtils.formatDuration(line, "H:mm:ss.SSS")
        : file + ":" + line;
  }
}
