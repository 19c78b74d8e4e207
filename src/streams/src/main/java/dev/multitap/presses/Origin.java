package dev.multitap.presses;

import org.apache.commons.lang3.ArrayUtils;

/**
 * Where an event came from. A message keeps that of its first press.
 *
 * @param source a file and a colon, or a topic and a partition, each with a slash
 * @param position the line or the offset
 * @param stamp a record's timestamp, or the number that a load has given to a row
 * @param attachment a record's headers, or a row's unused columns, which only the caller reads
 */
public record Origin(String source, long position, long stamp, byte[] attachment) {
  public static final Origin NONE = new Origin("", 0, 0, ArrayUtils.EMPTY_BYTE_ARRAY);

  @Override
  public String toString() {
    return source + position;
  }
}
