package dev.multitap.presses;

/** Where an event came from. {@code toString} says that to people. */
public interface Origin {
  /** What a message keeps of its first press, and gives back when it ends. */
  byte[] toBytes();

  /** A number by which the caller can tell which events a message was made of. */
  default int sequence() {
    return 0;
  }
}
