package dev.multitap.keypad;

/** A dialect file has a mistake, or a dialect's name is unknown. The message gives the remedy. */
public final class DialectException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  DialectException(String message) {
    super(message);
  }
}
