package dev.multitap.files;

import dev.multitap.text.Time;

/**
 * Notices when a file's elapsed times start over, as when one file runs from 0 to 90 s and the next
 * starts at 2 s. Its presses then do not continue the earlier file's messages.
 */
final class ClockResets {
  private boolean atStartOfFile = true;
  private long first;
  private long last;

  void endFile() {
    atStartOfFile = true;
  }

  /**
   * Takes the time of each press. A file starts again if its first is nearer to the last file's
   * start than to its end.
   */
  boolean startsAgain(Time time) {
    if (!time.isElapsed()) {
      return false;
    }
    boolean again = atStartOfFile && time.millis() - first < last - time.millis();
    first = atStartOfFile ? time.millis() : first;
    last = time.millis();
    atStartOfFile = false;
    return again;
  }
}
