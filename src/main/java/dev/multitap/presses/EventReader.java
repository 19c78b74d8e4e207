package dev.multitap.presses;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.multitap.envelope.DialectChoice;
import dev.multitap.envelope.Envelope;
import dev.multitap.envelope.FieldFaults;
import dev.multitap.envelope.LabelReader;
import dev.multitap.envelope.Role;
import dev.multitap.keypad.ErrorCode;
import dev.multitap.keypad.Rejection;
import dev.multitap.text.Blanks;
import dev.multitap.text.Quotes;
import java.util.Map;
import java.util.zip.CRC32C;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Makes an event of what a format has found in a row or a record.
 *
 * @param required the field of each label that every press must have
 */
public record EventReader(LabelReader labels, Map<Role, String> required) {
  private static final int MAX_KEY_BYTES = 64;
  private static final int MAX_DIALECT_LENGTH = 100;

  /** The envelope is any but a skipped one, and the header is the record's dialect header. */
  public Event read(Envelope envelope, byte[] source, @Nullable String header) {
    LabelReader.Checked checked = labels.read(envelope.labels());
    byte[] bytes =
        envelope instanceof Envelope.Opened opened
            ? opened.keys()
            : envelope instanceof Envelope.End end ? end.press() : null;
    String key = bytes == null ? "" : Blanks.strip(new String(bytes, UTF_8));
    boolean ends = envelope instanceof Envelope.End;
    String dialect = DialectChoice.nameIn(header, envelope.labels());
    Event event =
        new Event(
            checked.sender(),
            key.isEmpty() ? null : key,
            ends,
            null,
            checked.time(),
            StringUtils.truncate(dialect, MAX_DIALECT_LENGTH),
            checked.time() == null ? 0 : fingerprint(source));
    Rejection fault =
        envelope instanceof Envelope.Faulty faulty ? faulty.rejection() : checked.fault();
    if (fault == null && dialect == null) {
      fault = envelope.labels().faults().get(Role.DIALECT);
    }
    fault = fault == null ? check(event) : fault;
    return fault == null ? event : event.refused(fault);
  }

  private @Nullable Rejection check(Event event) {
    String key = event.key();
    if (event.sender() == null && required.containsKey(Role.SENDER)) {
      return lacks(Role.SENDER);
    }
    if (key == null) {
      return event.ends() ? null : new Rejection(ErrorCode.EMPTY_MESSAGE, "The press has no key.");
    }
    if (key.length() > 1
        && (key.getBytes(UTF_8).length > MAX_KEY_BYTES || key.lines().count() > 1)) {
      return new Rejection(
          ErrorCode.UNMAPPED_KEY,
          Quotes.of(key) + " is no key's name; check the format, and the field of the key.");
    }
    return event.time() == null && required.containsKey(Role.TIME) ? lacks(Role.TIME) : null;
  }

  private Rejection lacks(Role role) {
    String field = requireNonNull(required.get(role));
    return new Rejection(
        ErrorCode.BAD_ENVELOPE,
        "The press has no "
            + Quotes.of(field)
            + "; fill it in"
            + FieldFaults.pointerHint(field)
            + ".");
  }

  private static int fingerprint(byte[] source) {
    CRC32C checksum = new CRC32C();
    checksum.update(source);
    return (int) checksum.getValue() | 1 << 31;
  }
}
