package dev.multitap.files;

import dev.multitap.keypad.ErrorCode;
import dev.multitap.keypad.Rejection;
import dev.multitap.presses.Ending;
import dev.multitap.presses.Event;
import dev.multitap.presses.Message;
import dev.multitap.tones.Tone;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Refuses the messages of a recording that may start at the wrong key. An unclear sound is counted
 * as a press. If messages end after a fixed count, such as the four digits of a PIN, that may shift
 * all of the sender's later ones, until one ends in another way.
 */
final class DoubtfulCounts {
  /** For each sender whose count is in doubt, the sound that made it so. */
  private final Map<String, Place> doubts = new HashMap<>();

  /** Takes each message as it ends, and gives it back, refused if its start is in doubt. */
  Message check(Message message) {
    if (!Place.of(message.origin()).isTime()) {
      return message;
    }
    Place earlier = doubts.get(message.sender());
    String keys = message.presses().stream().map(Event.Press::key).collect(Collectors.joining());
    int doubt = keys.indexOf(Tone.UNCLEAR);
    if (message.ending() != Ending.COUNT) {
      doubts.remove(message.sender());
    } else if (doubt >= 0) {
      doubts.putIfAbsent(message.sender(), Place.of(message.presses().get(doubt).origin()));
    }
    if (earlier == null) {
      return message;
    }
    return new Message(
        message.sender(),
        message.presses(),
        message.phoneTimes(),
        message.bounces(),
        message.named(),
        message.dialect(),
        new Rejection(
            ErrorCode.AMBIGUOUS_PRESSES,
            "The sound at "
                + earlier
                + " may or may not be a key, so this message may start at another; listen to it."
                + Recording.heard(keys)),
        message.ending());
  }

  void endRecording() {
    doubts.clear();
  }
}
