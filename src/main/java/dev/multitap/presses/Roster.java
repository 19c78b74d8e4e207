package dev.multitap.presses;

import java.util.stream.Stream;

/**
 * Some senders, from the one that has been silent longest, and how much they hold. They are linked
 * in a ring, so that a press moves its sender to the end with no lookup.
 */
final class Roster {
  private final Sender head = new Sender("");
  private final int maxCount;
  private final long maxBytes;
  private int count;
  private long bytes;

  Roster(int maxCount, long maxBytes) {
    this.maxCount = maxCount;
    this.maxBytes = maxBytes;
  }

  /** Puts a sender last, whichever roster it was on. */
  void add(Sender sender, long heardAt, int size) {
    remove(sender);
    sender.roster = this;
    sender.heardAt = heardAt;
    sender.bytes = size + sender.name().length();
    sender.before = head.before;
    sender.after = head;
    head.before.after = sender;
    head.before = sender;
    count++;
    bytes += sender.bytes;
  }

  static void remove(Sender sender) {
    Roster roster = sender.roster;
    if (roster != null) {
      sender.before.after = sender.after;
      sender.after.before = sender.before;
      sender.roster = null;
      roster.count--;
      roster.bytes -= sender.bytes;
    }
  }

  int count() {
    return count;
  }

  Stream<Sender> senders() {
    return Stream.iterate(eldest(), sender -> sender.after).limit(count);
  }

  Sender eldest() {
    return head.after;
  }

  boolean isOverfull() {
    return count > maxCount || bytes > maxBytes;
  }

  /** Whether a sender was last heard at this time or before it. */
  boolean hasSilentSince(long time) {
    return count > 0 && eldest().heardAt <= time;
  }
}
