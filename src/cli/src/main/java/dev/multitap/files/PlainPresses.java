package dev.multitap.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.multitap.presses.Event;
import dev.multitap.presses.Fingerprint;
import dev.multitap.presses.Origin;
import dev.multitap.text.Time;
import dev.multitap.text.TimeFormat;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.CharUtils;
import org.jspecify.annotations.Nullable;

/**
 * Reads the commonest row of a table of presses straight from its bytes: printable ASCII with no
 * quotes, and a key of one character. Any other row takes the general way, through {@link
 * CsvFormat}, which would make the same event of this one.
 *
 * @param senderColumn -1 if there is none
 */
record PlainPresses(
    char separator,
    int columns,
    int keyColumn,
    int timeColumn,
    int senderColumn,
    TimeFormat times) {
  /** Longer rows take the general way, so the length of a sender's name needs no check here. */
  private static final int MAX_ROW_BYTES = 256;

  /** Null unless the row is plain, and holds a valid press. */
  Row.@Nullable Press read(Line line, String fileAndColon) {
    byte[] row = line.bytes();
    String key = null;
    String time = null;
    String sender = null;
    int column = 0;
    for (int start = 0, end; start <= row.length && row.length <= MAX_ROW_BYTES; start = end + 1) {
      end = endOfCell(row, start);
      if (end <= start) {
        return null;
      } else if (column == keyColumn) {
        key = end == start + 1 ? CharUtils.toString((char) row[start]) : null;
      } else if (column == timeColumn) {
        time = new String(row, start, end - start, ISO_8859_1);
      } else if (column == senderColumn) {
        sender = new String(row, start, end - start, ISO_8859_1);
      }
      column++;
    }
    Time when = time == null || Spreadsheets.checkTime(time) != null ? null : times.parse(time);
    if (column != columns || key == null || when == null) {
      return null;
    }
    Origin origin = Origin.ofRow(fileAndColon, line.place().line(), ArrayUtils.EMPTY_BYTE_ARRAY);
    return new Row.Press(
        row,
        sender,
        new Event.Press(
            key, Event.Hold.UNKNOWN, null, false, Fingerprint.ofBytes(row), when, origin));
  }

  /** -1 if the cell is not plain, or has a space at either end. */
  private int endOfCell(byte[] row, int start) {
    int end = start;
    for (; end < row.length && row[end] != separator; end++) {
      if (row[end] < ' ' || row[end] == '"') {
        return -1;
      }
    }
    return end > start && (row[start] == ' ' || row[end - 1] == ' ') ? -1 : end;
  }
}
