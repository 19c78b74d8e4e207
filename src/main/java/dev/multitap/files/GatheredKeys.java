package dev.multitap.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.multitap.envelope.Envelope;
import dev.multitap.envelope.Format;
import dev.multitap.envelope.Labels;
import dev.multitap.envelope.Role;
import dev.multitap.keypad.Rejection;
import dev.multitap.keypad.Text;
import dev.multitap.presses.Gathered;
import dev.multitap.text.Quotes;

/**
 * The format of a message of presses. Its keys are nowhere in the file, so a fault is shown with
 * them.
 */
public record GatheredKeys(Gathered message) implements Format {
  /** The row for a message that has ended. */
  static Row row(Gathered message) {
    Place place = Place.parse(new String(message.origin(), UTF_8));
    String sender = message.session().isEmpty() ? null : message.session();
    Row.About about = new Row.About(message.dialect(), sender, message.millis());
    if (message.keys() instanceof Text keys) {
      GatheredKeys format = new GatheredKeys(message);
      return new Row.Message(
          place,
          format.source(keys.text()),
          format,
          format.open(keys.utf8(), HeaderLookup.NONE),
          about);
    }
    return new Row.Fault(place, (Rejection) message.keys(), about);
  }

  /** What tells this message from another with the same keys. */
  public byte[] source(String keys) {
    return ((message.session().isEmpty() ? null : message.session())
            + "\n"
            + message.millis()
            + "\n"
            + keys)
        .getBytes(UTF_8);
  }

  @Override
  public Envelope.Opened open(byte[] keys, HeaderLookup headers) {
    return new Envelope.Opened(Role.KEYS, keys, Labels.NONE);
  }

  @Override
  public Rejection locate(byte[] row, Envelope.Opened envelope, Rejection rejection) {
    return new Rejection(
        rejection.code(),
        rejection.message()
            + " The presses were "
            + Quotes.of(new String(envelope.keys(), UTF_8))
            + ".");
  }
}
