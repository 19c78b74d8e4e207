package dev.multitap.presses;

import java.util.Arrays;
import java.util.List;

/** One press of an open message. Where there are no times, {@code millis} is 0. */
record Press(String key, long millis, int fingerprint, int sequence) {
  /** A press's bytes in stored state, besides its key's name. */
  static final int FIXED_BYTES = Long.BYTES + 2 * Integer.BYTES + 1;

  /** Those that the presses have, sorted. */
  static int[] fingerprints(List<Press> presses) {
    int[] all = new int[presses.size()];
    int count = 0;
    for (Press press : presses) {
      if (press.fingerprint != 0) {
        all[count++] = press.fingerprint;
      }
    }
    Arrays.sort(all, 0, count);
    return Arrays.copyOf(all, count);
  }
}
