package dev.multitap.envelope;

import dev.multitap.keypad.ErrorCode;
import dev.multitap.keypad.Rejection;
import org.apache.commons.lang3.StringUtils;

/** What is said of a field that cannot be used, in any format that has fields. */
public final class FieldFaults {
  private FieldFaults() {}

  static Rejection of(String field, String problem) {
    return new Rejection(ErrorCode.BAD_ENVELOPE, "The field \"" + field + "\" " + problem + ".");
  }

  static Rejection missing(String field) {
    return of(
        field, "is missing; add it, or name the field that holds the keys" + pointerHint(field));
  }

  /** A sentence without its full stop, for a name that was probably meant as a path. */
  public static String pointerHint(String field) {
    return field.startsWith("/") || !StringUtils.containsAny(field, "./")
        ? ""
        : ". A field within another is written as /"
            + StringUtils.stripStart(field, "$.").replace('.', '/');
  }
}
