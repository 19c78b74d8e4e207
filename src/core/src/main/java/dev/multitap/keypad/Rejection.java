package dev.multitap.keypad;

/**
 * A message that could not be read.
 *
 * @param code the kind of fault
 * @param message a sentence with the cause and, where there is one, the remedy
 * @param line the line of the first character at fault, from 1
 * @param column that character's place in its line, in code points from 1
 */
public record Rejection(ErrorCode code, String message, int line, int column) implements Result {
  /** A fault of the message as a whole, which is placed at its start. */
  public Rejection(ErrorCode code, String message) {
    this(code, message, 1, 1);
  }
}
