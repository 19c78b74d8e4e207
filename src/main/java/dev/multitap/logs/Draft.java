package dev.multitap.logs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.multitap.keypad.Dialect;
import dev.multitap.keypad.ErrorCode;
import dev.multitap.keypad.Presses;
import dev.multitap.keypad.Rejection;
import dev.multitap.keypad.Result;
import dev.multitap.keypad.Text;
import dev.multitap.logs.Row.Labels;
import dev.multitap.logs.Row.Place;
import dev.multitap.text.Quotes;
import org.jspecify.annotations.Nullable;

/** A message that its sender is still typing. */
final class Draft {
  final Dialect dialect;

  /** The time of its last press, or null if none has had a time. */
  @Nullable Long lastMillis;

  /** How far the whole log's clock had come at its last press. */
  long seenAt;

  private final Place place;
  private final Labels labels;
  private final Presses presses;
  private int lastKey;
  private @Nullable String flaw;

  /** The place and the labels are those of the first press. */
  Draft(Place place, Labels labels, Dialect dialect) {
    this.place = place;
    this.labels = new Labels(dialect, labels.sender(), labels.time());
    this.dialect = dialect;
    this.presses = new Presses(dialect);
  }

  /** Without a time, {@code millis} is null. */
  void add(Place at, String key, @Nullable Long millis, boolean exact) {
    if (millis != null && lastMillis != null) {
      if (millis < lastMillis) {
        spoil("Time runs backwards at " + at + "; sort the presses by time, oldest first.");
      } else if (exact && millis.equals(lastMillis) && key.hashCode() == lastKey) {
        spoil(
            "The press at "
                + at
                + " repeats the one before it in the same millisecond; remove the double, or give"
                + " the times' unit with --time-format.");
      }
    }
    presses.add(key, millis == null ? 0 : millis);
    lastKey = key.hashCode();
    lastMillis = millis;
  }

  /** Has the message refused, because its text could be wrong. The first reason is kept. */
  void spoil(String reason) {
    flaw = flaw == null ? reason : flaw;
  }

  Row end(long precision) {
    Result result =
        flaw == null ? presses.keys(precision) : new Rejection(ErrorCode.BAD_SYNTAX, flaw);
    if (result instanceof Text keys) {
      String source = labels.sender() + "\n" + labels.millis() + "\n" + keys.text();
      return new Row.Message(place, keys.utf8(), labels, source.getBytes(UTF_8), new Typed(keys));
    }
    return new Row.Fault(place, (Rejection) result, labels, Frame.NONE);
  }

  /** The keys are nowhere in the file, so a fault in them is shown with them. */
  private record Typed(Text keys) implements Frame {
    @Override
    public byte[] withText(byte[] text) {
      return text;
    }

    @Override
    public Rejection locate(Rejection rejection) {
      return new Rejection(
          rejection.code(),
          rejection.message() + " The presses were " + Quotes.of(keys.text()) + ".");
    }
  }
}
