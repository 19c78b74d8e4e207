package dev.multitap.pipeline;

import static java.util.Objects.requireNonNullElse;

import dev.multitap.envelope.Envelope;
import dev.multitap.envelope.Format;
import dev.multitap.keypad.ErrorCode;
import dev.multitap.keypad.Rejection;
import dev.multitap.presses.Event;
import dev.multitap.presses.EventReader;
import dev.multitap.presses.Message;
import dev.multitap.presses.Origin;
import dev.multitap.text.Time;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/**
 * Internal: finds the messages that lie in two partitions of the presses, because their sender
 * moved when partitions were added. Each partition's task sees only a part of such a message.
 *
 * @hidden
 */
public final class SenderMoves {
  static final Rejection SPLIT =
      new Rejection(
          ErrorCode.BAD_SYNTAX,
          "Partitions were added to the presses while this message was typed, and a part of it lies"
              + " in another.");

  /**
   * The times of one sender's events in one partition. A run of them is parted by an end or a
   * silence.
   */
  private static final class Stay {
    final int partition;
    final long first;
    final @Nullable Stay other;
    long last;
    boolean ended;

    long endOfFirstRun = Long.MAX_VALUE;
    long lastRun = Long.MIN_VALUE;

    Stay(int partition, long first, @Nullable Stay other) {
      this.partition = partition;
      this.first = first;
      this.last = first;
      this.other = other;
    }
  }

  private final PressConfig presses;
  private final Format format;
  private final long idleMillis;
  private final Map<String, Stay> stays = new HashMap<>();

  public SenderMoves(PressConfig presses, Format format, long idleMillis) {
    this.format = format;
    this.idleMillis = idleMillis;
    this.presses = presses;
  }

  /** Takes the records of all partitions, each partition's in order. */
  public void add(ConsumerRecord<byte[], byte[]> record) {
    byte[] value = record.value();
    Envelope envelope =
        value == null ? null : format.open(value, new LastHeaders(record.headers()));
    if (value == null || envelope == null || envelope instanceof Envelope.Skipped) {
      return;
    }

    EventReader.Report report = presses.events().read(envelope, value, null, Origin.NONE);
    Event event = report.event();
    Time time = event.time();
    long millis = time.isPartial() ? record.timestamp() : time.millis();
    String session = PressOutcomes.sessionOf(record.key(), report.sender());
    Stay stay =
        staysOf(session)
            .filter(each -> each.partition == record.partition())
            .findAny()
            .orElse(null);
    if (stay == null) {
      stay = new Stay(record.partition(), millis, stays.get(session));
      stays.put(session, stay);
    } else if (!goesOn(stay, millis)) {
      stay.endOfFirstRun = Math.min(stay.endOfFirstRun, stay.last);
      stay.lastRun = millis;
    }
    stay.last = Math.max(stay.last, millis);
    stay.ended = event.ends();
  }

  public boolean isSplit(Message message, int partition) {
    long millis = requireNonNullElse(message.millis(), message.origin().stamp());
    List<Stay> all =
        staysOf(message.sender()).sorted(Comparator.comparingLong(stay -> stay.first)).toList();
    for (int i = 1; i < all.size(); i++) {
      Stay left = all.get(i - 1);
      Stay joined = all.get(i);
      boolean isFirstPart = partition == left.partition && millis >= left.lastRun;
      boolean isRest = partition == joined.partition && millis <= joined.endOfFirstRun;
      if ((isFirstPart || isRest) && goesOn(left, joined.first)) {
        return true;
      }
    }
    return false;
  }

  private boolean goesOn(Stay stay, long millis) {
    return !stay.ended && millis - stay.last <= idleMillis;
  }

  private Stream<Stay> staysOf(String session) {
    return Stream.iterate(stays.get(session), Objects::nonNull, stay -> stay.other);
  }
}
