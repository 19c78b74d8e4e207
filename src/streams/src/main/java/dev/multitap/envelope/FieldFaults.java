package dev.multitap.envelope;

import dev.multitap.keypad.ErrorCode;
import dev.multitap.keypad.Rejection;
import org.apache.commons.lang3.StringUtils;

/** The error messages for a field that cannot be used, shared by all formats with fields. */
public final class FieldFaults {
  private FieldFaults() {}

  static Rejection of(String field, String problem) {
    return new Rejection(ErrorCode.BAD_ENVELOPE, "The field \"" + field + "\" " + problem + ".");
  }

  static Rejection missing(String field) {
    return of(
        field, "is missing; add it, or name the field that holds the keys" + pointerHint(field));
  }

  /**
   * A hint to append to a message if a name looks like a path: for {@code a.b} it suggests {@code
   * /a/b}. Otherwise empty. The caller adds the final full stop.
   */
  public static String pointerHint(String field) {
    return field.startsWith("/") || !StringUtils.containsAny(field, "./")
        ? ""
        : ". A field within another is written as /"
            + StringUtils.stripStart(field, "$.").replace('.', '/');
  }
}
