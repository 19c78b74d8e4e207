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

  /** A row that holds keys, or should. */
  sealed interface OfKeys extends Row {
    Place place();

    byte[] source();

    About about();

    /** This row, with the row's number under {@code send --once}. */
    OfKeys numbered(long number);
  }

  /**
   * Keys to decode. The source of gathered presses is their sender, time and keys, on three lines.
   */
  record Message(Place place, byte[] source, Format format, Envelope.Opened envelope, About about)
      implements OfKeys {
    public byte[] keys() {
      return envelope.keys();
    }

    /** Places a fault of the keys within the row. */
    public Rejection locate(Rejection fault) {
      return format.locate(source, envelope, fault);
    }

    @Override
    public Message numbered(long number) {
      return new Message(place.numbered(number), source, format, envelope, about);
    }
  }

  /**
   * A row that is refused. The rejection's line counts from the row's own.
   *
   * @param format prints the row again, or is null if it is not to be printed
   * @param loss an event that stands for the press which this row may have been, so that its
   *     message is refused too. It is null if the row cannot have been a press
   */
  record Fault(
      Place place,
      byte[] source,
      @Nullable Format format,
      Rejection rejection,
      About about,
      @Nullable Press loss)
      implements OfKeys {
    public Fault(Place place, Rejection rejection, About about) {
      this(place, new byte[0], null, rejection, about, null);
    }

    @Override
    public Fault numbered(long number) {
      return new Fault(place.numbered(number), source, format, rejection, about, loss);
    }
  }

  /** A press, or another event of its sender. An {@link Assembler} makes messages of these. */
  record Press(byte[] source, @Nullable String sender, Event event) implements OfKeys {
    /** Null if the event is no press. */
    public @Nullable String key() {
      return event instanceof Event.Press press ? press.key() : null;
    }

    @Override
    public Place place() {
      return Place.of(event.origin());
    }

    @Override
    public About about() {
      return new About(null, sender, event.time().isPartial() ? null : event.time().millis());
    }

    @Override
    public Press numbered(long number) {
      return new Press(source, sender, event.with(event.time(), event.origin().numbered(number)));
    }
  }

  /** A press that only reports another again. */
  record Repeat(Place place) implements Row {}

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

  /** Says how long the reader has waited for more input, in all. Only that time is silence. */
  record Pause(long waitedMillis) implements Row {}

  /** Comes before the rows of a load's file, with the place of that file in the load. */
  record StartOfFile(int index) implements Row {}

  record EndOfFile(String file) implements Row {}

  /** The messages after this have ended only because the input has. */
  record EndOfInput() implements Row {}
}
