package dev.multitap.presses;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.multitap.envelope.DialectChoice;
import dev.multitap.envelope.Envelope;
import dev.multitap.envelope.FieldFaults;
import dev.multitap.envelope.LabelReader;
import dev.multitap.envelope.Labels;
import dev.multitap.envelope.Role;
import dev.multitap.keypad.ErrorCode;
import dev.multitap.keypad.Rejection;
import dev.multitap.text.Blanks;
import dev.multitap.text.Quotes;
import dev.multitap.text.Time;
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

  /** An event, and who says so. A loss has as its fault why it could not be read. */
  public record Report(@Nullable String sender, Event event) {}

  /** The envelope is any but a skipped one, and the header is the record's dialect header. */
  public Report read(Envelope envelope, byte[] source, @Nullable String header, Origin origin) {
    Labels found = envelope.labels();
    LabelReader.Checked checked = labels.read(found);
    byte[] bytes =
        envelope instanceof Envelope.Opened opened
            ? opened.keys()
            : envelope instanceof Envelope.End end ? end.press() : null;
    String key = bytes == null ? null : Blanks.stripToNull(new String(bytes, UTF_8));
    String dialect = DialectChoice.nameIn(header, found);
    Event event =
        new Event(
            kindOf(envelope, key),
            key,
            requireNonNullElse(checked.time(), Time.UNKNOWN),
            found.heldMillis(),
            StringUtils.truncate(dialect, MAX_DIALECT_LENGTH),
            found.id() != null
                ? hashOfId(found.id() + " " + key)
                : checked.time() == null ? 0 : checksum(source),
            null,
            origin);
    Rejection fault =
        envelope instanceof Envelope.Faulty faulty ? faulty.rejection() : checked.fault();
    if (fault == null && dialect == null) {
      fault = found.faults().get(Role.DIALECT);
    }
    fault = fault == null ? check(event, checked.sender()) : fault;
    return new Report(checked.sender(), fault == null ? event : event.refused(fault));
  }

  private static Event.Kind kindOf(Envelope envelope, @Nullable String key) {
    if (envelope instanceof Envelope.End) {
      return key == null ? Event.Kind.END : Event.Kind.LAST_PRESS;
    }
    return envelope instanceof Envelope.Release ? Event.Kind.RELEASE : Event.Kind.PRESS;
  }

  private @Nullable Rejection check(Event event, @Nullable String sender) {
    String key = event.key();
    if (sender == null && required.containsKey(Role.SENDER)) {
      return lacks(Role.SENDER);
    }
    if (key == null) {
      return event.kind() == Event.Kind.PRESS
          ? new Rejection(ErrorCode.EMPTY_MESSAGE, "The press has no key.")
          : null;
    }
    if (key.length() > 1
        && (key.getBytes(UTF_8).length > MAX_KEY_BYTES || key.lines().count() > 1)) {
      return new Rejection(
          ErrorCode.UNMAPPED_KEY,
          Quotes.of(key) + " is no key's name; check the format, and the field of the key.");
    }
    if (!event.hasId() && required.containsKey(Role.ID)) {
      return lacks(Role.ID);
    }
    return !event.isTimed() && required.containsKey(Role.TIME) ? lacks(Role.TIME) : null;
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

  private static long checksum(byte[] source) {
    CRC32C checksum = new CRC32C();
    checksum.update(source);
    return (int) checksum.getValue() | Integer.MIN_VALUE;
  }

  /** FNV-1a. Ids are compared with no help from their times, so they need more than 32 bits. */
  private static long hashOfId(String id) {
    long hash = 0xCBF29CE484222325L;
    for (int i = 0; i < id.length(); i++) {
      hash = (hash ^ id.charAt(i)) * 0x100000001B3L;
    }
    return Math.max(1, hash & Long.MAX_VALUE);
  }
}
