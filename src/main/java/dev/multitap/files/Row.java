package dev.multitap.files;

import dev.multitap.envelope.Envelope;
import dev.multitap.envelope.Format;
import dev.multitap.keypad.Dialect;
import dev.multitap.keypad.Rejection;
import dev.multitap.presses.Event;
import org.jspecify.annotations.Nullable;

/** One thing that a file holds. Its {@code source} is its bytes, without the line end. */
public sealed interface Row {
  /**
   * What is known about some keys.
   *
   * @param dialect the one that the flags or the row name
   * @param millis the time since the epoch, unless there is none or it lacks the year
   */
  record About(@Nullable Dialect dialect, @Nullable String sender, @Nullable Long millis) {
    public static final About NOTHING = new About(null, null, null);
  }

  /**
   * Keys to decode. The source of gathered presses is their sender, time and keys, on three lines.
   */
  record Message(Place place, byte[] source, Format format, Envelope.Opened envelope, About about)
      implements Row {
    public byte[] keys() {
      return envelope.keys();
    }
  }

  /**
   * A row that should have held keys. The rejection's line counts from the row's own.
   *
   * @param format prints the row again, or is null if it is not to be printed
   * @param event what can be told of it, if it may have been a press
   */
  record Fault(
      Place place,
      byte[] source,
      @Nullable Format format,
      Rejection rejection,
      About about,
      @Nullable Event event)
      implements Row {
    public Fault(Place place, Rejection rejection, About about) {
      this(place, new byte[0], null, rejection, about, null);
    }
  }

  /** A press or an end. An {@link Assembler} makes messages of these. */
  record Press(Place place, byte[] source, Event event) implements Row {}

  /**
   * A row that holds no keys, and need not.
   *
   * @param matched whether it is in the file's format, and only fails a condition
   * @param printed whether it is among rows that are printed again
   */
  record Skipped(byte[] source, boolean matched, boolean printed) implements Row {}

  /** The line of names to print above a table. */
  record Heading(byte[] line) implements Row {}

  /** Something that the user should know, though nothing is refused. */
  record Remark(String sentence) implements Row {}

  /** Says that the rows after it have no proper end, so their writer may not have finished them. */
  record Unfinished() implements Row {}

  record EndOfFile(String file) implements Row {}
}
