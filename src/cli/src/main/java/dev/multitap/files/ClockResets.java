package dev.multitap.files;

import dev.multitap.text.Time;

/**
 * Notices a file whose times count from a new start, and which so does not go on from the one
 * before it.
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
