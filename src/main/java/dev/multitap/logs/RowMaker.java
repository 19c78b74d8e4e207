package dev.multitap.logs;

import dev.multitap.keypad.Dialect;
import dev.multitap.keypad.ErrorCode;
import dev.multitap.keypad.Rejection;
import dev.multitap.logs.Row.Labels;
import dev.multitap.logs.Row.Place;
import dev.multitap.text.Blanks;
import dev.multitap.text.Quotes;
import dev.multitap.text.Time;
import dev.multitap.text.TimeFormat;
import org.jspecify.annotations.Nullable;

/** Makes a row of what any format has found, by reading its dialect, sender and time. */
final class RowMaker {
  private static final int MAX_SENDER_LENGTH = 256;

  private final DialectChoice choice;
  private final TimeFormat times;
  private final boolean needsLabels;

  /** Unless {@code needsLabels}, the sender and time of a whole message are not even read. */
  RowMaker(DialectChoice choice, TimeFormat times, boolean needsLabels) {
    this.choice = choice;
    this.times = times;
    this.needsLabels = needsLabels;
  }

  static Rejection tooLarge(int maxBytes) {
    return new Rejection(ErrorCode.TOO_LARGE, "The row is over " + maxBytes + " bytes; split it.");
  }

  boolean readsLabels(Role role) {
    return needsLabels || role == Role.PRESS;
  }

  Row make(Place place, Envelope.Opened found, byte[] source, Frame frame) {
    boolean labelled = readsLabels(found.role());
    String sender = labelled ? label(found, Role.SENDER) : null;
    String written = labelled ? label(found, Role.TIME) : null;
    Time time = written == null ? null : times.parse(written);
    Dialect dialect = choice.override();
    String name = dialect == null ? label(found, Role.DIALECT) : null;
    Rejection fault = sender == null ? null : checkSender(sender);
    if (name != null) {
      dialect = choice.dialects().find(name).orElse(null);
      fault = dialect == null ? choice.dialects().unknown(name) : fault;
    }
    if (written != null && time == null) {
      fault =
          new Rejection(
              ErrorCode.BAD_SYNTAX,
              "The time "
                  + Quotes.of(written)
                  + " cannot be read; describe it with --time-format, such as"
                  + " 'd/M/yyyy H:mm:ss' or microseconds.");
    }
    Labels labels = new Labels(dialect, sender, time);
    return fault == null
        ? new Row.Message(place, found.keys(), labels, source, frame)
        : new Row.Fault(place, fault, labels, frame);
  }

  private static @Nullable Rejection checkSender(String sender) {
    if (sender.length() > MAX_SENDER_LENGTH) {
      return new Rejection(
          ErrorCode.TOO_LARGE, "The sender is over " + MAX_SENDER_LENGTH + " characters.");
    }
    // Two senders who differ only in such bytes would become one.
    return sender.indexOf('\uFFFD') < 0
        ? null
        : new Rejection(
            ErrorCode.NOT_UTF8,
            "The sender has bytes that are not text; name the file's encoding with --encoding.");
  }

  /** A blank label is no label. */
  private static @Nullable String label(Envelope.Opened found, Role role) {
    String label = found.label(role);
    String stripped = label == null ? "" : Blanks.strip(label);
    return stripped.isEmpty() ? null : stripped;
  }
}
