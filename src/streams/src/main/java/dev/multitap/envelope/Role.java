package dev.multitap.envelope;

import java.util.Locale;

/** What a field of a value, or a named group of a pattern, can stand for. */
public enum Role {
  /** A whole message. */
  KEYS,
  /** One key press. */
  PRESS,
  DIALECT,
  SENDER,
  TIME,
  /** Identifies a press, so that one which is reported several times counts once. */
  ID;

  /** The name of this role's group in a pattern. */
  public String groupName() {
    return name().toLowerCase(Locale.ROOT);
  }
}
