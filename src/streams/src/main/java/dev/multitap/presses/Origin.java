package dev.multitap.presses;

import org.apache.commons.lang3.ArrayUtils;

/**
 * Where an event came from. A message keeps that of its first press.
 *
 * @param source what is printed before the position, such as {@code keys.log:} for a file, or
 *     {@code presses/0/} for a topic's partition
 * @param position the line or the offset
 * @param timestamp that of a record. A row of a file has 0
 * @param rowNumber the number that {@code send --once} has given to a row, or {@link #NO_NUMBER}
 * @param attachment a record's headers, or a row's unused columns, which only the caller reads
 */
public record Origin(
    String source, long position, long timestamp, long rowNumber, byte[] attachment) {
  public static final long NO_NUMBER = -1;
  public static final Origin NONE = ofRow("", 0, ArrayUtils.EMPTY_BYTE_ARRAY);

  public static Origin ofRecord(String partition, long offset, long timestamp, byte[] headers) {
    return new Origin(partition, offset, timestamp, NO_NUMBER, headers);
  }

  public static Origin ofRow(String file, long line, byte[] unusedColumns) {
    return new Origin(file, line, 0, NO_NUMBER, unusedColumns);
  }

  public Origin numbered(long number) {
    return new Origin(source, position, timestamp, number, attachment);
  }

  @Override
  public String toString() {
    return source + position;
  }
}
