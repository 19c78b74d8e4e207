package dev.multitap.presses;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.multitap.envelope.Envelope;
import dev.multitap.envelope.FieldFaults;
import dev.multitap.envelope.LabelReader;
import dev.multitap.envelope.Labels;
import dev.multitap.envelope.Role;
import dev.multitap.keypad.ErrorCode;
import dev.multitap.keypad.Rejection;
import dev.multitap.rules.DialectChoice;
import dev.multitap.text.Blanks;
import dev.multitap.text.Quotes;
import dev.multitap.text.Time;
import java.util.Map;
import org.apache.commons.lang3.CharUtils;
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

  /** An event, and its sender. One that could not be read is a loss. */
  public record Report(@Nullable String sender, Event event) {}

  /**
   * The envelope must not be a skipped one. {@code header} is the record's dialect header, if any.
   */
  public Report read(Envelope envelope, byte[] source, @Nullable String header, Origin origin) {
    Labels found = envelope.labels();
    LabelReader.Checked checked = labels.read(found);
    byte[] bytes =
        envelope instanceof Envelope.Opened opened
            ? opened.keys()
            : envelope instanceof Envelope.End end ? end.press() : null;
    String key = bytes == null ? null : Blanks.stripToNull(new String(bytes, UTF_8));
    String dialect = DialectChoice.nameIn(header, found.dialect());
    Time time = requireNonNullElse(checked.time(), Time.UNKNOWN);
    Rejection fault =
        envelope instanceof Envelope.Faulty faulty ? faulty.rejection() : checked.fault();
    if (fault == null && dialect == null) {
      fault = found.faults().get(Role.DIALECT);
    }
    fault = fault == null ? check(envelope, key, checked) : fault;
    Event event;
    if (fault != null) {
      event = new Event.Loss(fault, time, origin);
    } else if (envelope instanceof Envelope.Release) {
      event = new Event.Release(time, origin);
    } else if (key == null) {
      // The bytes of an end event may hold a key of a PIN, which their checksum would give away.
      event = new Event.End(fingerprint(found.id(), null, checked, new byte[0]), time, origin);
    } else {
      event =
          new Event.Press(
              key.length() == 1 ? CharUtils.toString(key.charAt(0)) : key,
              found.heldMillis() == 0 ? Event.Hold.UNKNOWN : new Event.Hold(found.heldMillis(), 0),
              StringUtils.truncate(dialect, MAX_DIALECT_LENGTH),
              envelope instanceof Envelope.End,
              fingerprint(found.id(), key, checked, source),
              time,
              origin);
    }
    return new Report(checked.sender(), event);
  }

  private static Fingerprint fingerprint(
      @Nullable String id, @Nullable String key, LabelReader.Checked checked, byte[] source) {
    if (id != null) {
      return Fingerprint.ofId(id, key, checked.time() != null);
    }
    return checked.time() == null ? Fingerprint.NONE : Fingerprint.ofBytes(source);
  }

  private @Nullable Rejection check(
      Envelope envelope, @Nullable String key, LabelReader.Checked checked) {
    if (checked.sender() == null && required.containsKey(Role.SENDER)) {
      return lacks(Role.SENDER);
    }
    if (key == null) {
      return envelope instanceof Envelope.Opened
          ? new Rejection(ErrorCode.EMPTY_MESSAGE, "The press has no key.")
          : null;
    }
    if (key.length() > 1
        && (key.getBytes(UTF_8).length > MAX_KEY_BYTES || key.lines().count() > 1)) {
      return new Rejection(
          ErrorCode.UNMAPPED_KEY,
          Quotes.of(key) + " is no key's name; check the format, and the field of the key.");
    }
    if (envelope.labels().id() == null && required.containsKey(Role.ID)) {
      return lacks(Role.ID);
    }
    return checked.time() == null && required.containsKey(Role.TIME) ? lacks(Role.TIME) : null;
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
}
