package dev.multitap.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Turns the lines in which a phone system logs a press for the second time into repeats.
 *
 * <p>A digit that a channel of Asterisk cannot take yet is logged as received, put back in its
 * queue, and logged as received again. Only then does a line say that it was accepted.
 */
final class Echoes {
  /** The channel's name may have spaces, and runs to the end of the line or of a JSON string. */
  private static final Pattern ACCEPTED =
      Pattern.compile(
          "DTMF (?:end accepted with(?:out)? begin|(?:begin|end) emulation of|end passthrough|end)"
              + " '(.)' (?!received).*?\\bon ((?:(?!\\\\n"
              + ")[^\",])++)");

  private static final int MAX_DEFERRED = 32;

  /** The line of acceptance is written at once, so on a pipe it is not awaited for long. */
  private static final long HOLD_MILLIS = 500;

  private static final class Channel {
    /** The keys that were received and have not been accepted. */
    final Deque<String> deferred = new ArrayDeque<>();

    boolean hasJustReceived;

    /**
     * Whether Asterisk is playing a digit on this channel. It then defers any other for certain.
     */
    boolean isEmulating;

    boolean hasSurelyDeferred;
  }

  /**
   * A press that may repeat a deferred one. It does if a line that accepts it follows, or if it is
   * surely a repeat.
   */
  private record Held(Row.Press press, long since, boolean isSurelyRepeat) {}

  private final boolean inAsterisk;
  private final RelayedPresses relayed = new RelayedPresses();
  private final Map<String, Channel> channels = new RecentMap<>();
  private final Map<String, Held> held = new LinkedHashMap<>();
  private long waitedMillis;

  Echoes(boolean inAsterisk) {
    this.inAsterisk = inAsterisk;
  }

  /** The rows that can go on, now that this one has come. */
  List<Row> take(Row row) {
    List<Row> rows = new ArrayList<>(2);
    if (row instanceof Row.Press press) {
      take(press, rows);
      return rows;
    } else if (row instanceof Row.Skipped line) {
      takeOther(new String(line.source(), UTF_8), rows);
    } else if (row instanceof Row.Pause pause) {
      waitedMillis = pause.waitedMillis();
      releaseBy(waitedMillis - HOLD_MILLIS, rows);
    } else if (row instanceof Row.EndOfInput) {
      releaseBy(Long.MAX_VALUE, rows);
    }
    rows.add(row);
    return rows;
  }

  private void take(Row.Press press, List<Row> rows) {
    String name = String.valueOf(press.sender());
    String key = press.key();
    Optional.ofNullable(held.remove(name)).ifPresent(waiting -> rows.add(waiting.press));
    if (key != null && relayed.isRelayed(press, inAsterisk)) {
      rows.add(new Row.Repeat(press.place()));
      return;
    }
    Channel channel = channels.computeIfAbsent(name, absent -> new Channel());
    if (key != null && channel.deferred.contains(key)) {
      held.put(
          name, new Held(press, waitedMillis, channel.hasSurelyDeferred && !channel.isEmulating));
    } else {
      rows.add(press);
    }
    channel.hasSurelyDeferred =
        channel.isEmulating || (channel.hasSurelyDeferred && !channel.deferred.isEmpty());
    channel.hasJustReceived = inAsterisk && key != null && channel.deferred.add(key);
    if (channel.deferred.size() > MAX_DEFERRED) {
      channel.deferred.removeFirst();
    }
  }

  private void takeOther(String line, List<Row> rows) {
    relayed.note(line);
    Matcher accepted = ACCEPTED.matcher(line);
    String name = line.contains("DTMF ") && accepted.find() ? accepted.group(2).strip() : null;
    Channel channel = name == null ? null : channels.get(name);
    boolean endsEmulation = line.contains("DTMF end emulation");
    if (channel != null) {
      channel.isEmulating = line.contains("DTMF begin emulation");
    }
    if (channel != null
        && !endsEmulation
        && channel.hasJustReceived
        && accepted.group(1).equals(channel.deferred.peekLast())) {
      channel.hasJustReceived = false;
      channel.deferred.removeLast();
      Held again = held.remove(name);
      if (again != null) {
        channel.deferred.remove(accepted.group(1));
        rows.add(new Row.Repeat(again.press.place()));
      }
    }
  }

  /**
   * Releases the presses that were held at or before this time and have had no line of acceptance.
   */
  private void releaseBy(long millis, List<Row> rows) {
    for (Iterator<Held> eldest = held.values().iterator(); eldest.hasNext(); eldest.remove()) {
      Held next = eldest.next();
      if (next.since > millis) {
        return;
      }
      rows.add(next.isSurelyRepeat ? new Row.Repeat(next.press.place()) : next.press);
    }
  }
}
