package dev.multitap.envelope;

import dev.multitap.keypad.ErrorCode;
import dev.multitap.keypad.Rejection;
import dev.multitap.text.Quotes;
import dev.multitap.text.Time;
import dev.multitap.text.TimeFormat;
import org.jspecify.annotations.Nullable;

/**
 * Reads who typed some keys, and when.
 *
 * @param timeFormatOption the flag or setting that describes the times
 */
public record LabelReader(TimeFormat times, String timeFormatOption) {
  private static final int MAX_SENDER_LENGTH = 256;

  /** A label that is at fault is null here. */
  public record Checked(@Nullable String sender, @Nullable Time time, @Nullable Rejection fault) {
    public static final Checked NONE = new Checked(null, null, null);
  }

  public Checked read(Labels labels) {
    String sender = labels.sender();
    Rejection senderFault = sender == null ? labels.faults().get(Role.SENDER) : check(sender);
    Rejection timeFault = labels.faults().get(Role.TIME);
    String written = timeFault == null ? labels.time() : null;
    Time time = written == null ? null : times.parse(written);
    if (written != null && time == null) {
      timeFault =
          new Rejection(
              ErrorCode.BAD_SYNTAX,
              "The time "
                  + Quotes.of(written)
                  + " cannot be read; describe it with "
                  + timeFormatOption
                  + ", such as 'd/M/yyyy H:mm:ss' or microseconds.");
    }
    return senderFault == null
        ? new Checked(sender, time, timeFault)
        : new Checked(null, time, senderFault);
  }

  private static @Nullable Rejection check(String sender) {
    if (sender.length() > MAX_SENDER_LENGTH) {
      return new Rejection(
          ErrorCode.TOO_LARGE, "The sender is over " + MAX_SENDER_LENGTH + " characters.");
    }
    // Two senders who differ only in such bytes would become one.
    return sender.indexOf('\uFFFD') < 0
        ? null
        : new Rejection(
            ErrorCode.NOT_UTF8,
            "The sender has bytes that are not text; for a file, name its encoding with"
                + " --encoding.");
  }
}
