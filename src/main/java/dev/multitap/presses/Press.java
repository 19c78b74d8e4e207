package dev.multitap.presses;

/** One press of an open message. Where there are no times, {@code millis} is 0. */
record Press(String key, long millis, int fingerprint, int sequence) {
  /** A press's bytes in stored state, besides its key's name. */
  static final int FIXED_BYTES = Long.BYTES + 2 * Integer.BYTES + 1;
}
