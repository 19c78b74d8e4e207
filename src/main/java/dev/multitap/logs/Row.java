package dev.multitap.logs;

import dev.multitap.keypad.Dialect;
import dev.multitap.keypad.Rejection;
import dev.multitap.text.Time;
import org.jspecify.annotations.Nullable;

/** One thing that a file holds. */
public sealed interface Row {
  /** Where a row starts. */
  record Place(String file, long line) {
    @Override
    public String toString() {
      return file + ":" + line;
    }
  }

  /**
   * What is known about some keys.
   *
   * @param dialect the one that the flags or the row name
   */
  record Labels(@Nullable Dialect dialect, @Nullable String sender, @Nullable Time time) {
    static final Labels NONE = new Labels(null, null, null);

    /** In epoch milliseconds, unless the log has no time or leaves out the year. */
    public @Nullable Long millis() {
      return time == null || time.isPartial() ? null : time.millis();
    }
  }

  /**
   * Keys to decode.
   *
   * @param source what tells this message from another with the same keys: as a rule, its row
   */
  record Message(Place place, byte[] keys, Labels labels, byte[] source, Frame frame)
      implements Row {}

  /** A row that should have held keys. The rejection's line counts from the row's own. */
  record Fault(Place place, Rejection rejection, Labels labels, Frame frame) implements Row {}

  /** A line that the pattern does not match, which is null where it is not to be printed. */
  record Unmatched(byte @Nullable [] line) implements Row {}

  /** The line of names to print above a table. */
  record Heading(byte[] line) implements Row {}

  /** Something that the user should know, though nothing is refused. */
  record Remark(String sentence) implements Row {}
}
