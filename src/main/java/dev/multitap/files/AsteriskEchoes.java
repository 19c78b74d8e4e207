package dev.multitap.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.multitap.presses.Event;
import dev.multitap.text.Time;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * Drops the lines in which Asterisk logs a press for the second time.
 *
 * <p>A digit that a channel cannot take yet is logged as received, put back in its queue, and
 * logged as received again. Only then does a line say that it was accepted. A press that is passed
 * on through a Local channel is logged once more on that channel.
 */
final class AsteriskEchoes {
  private static final Pattern ACCEPTED =
      Pattern.compile(
          "DTMF (?:end accepted with(?:out)? begin|begin emulation of|end passthrough|end) '(.)'"
              + " (?!received).*?\\bon (\\S+)");
  private static final Pattern CALL = Pattern.compile("\\[C-\\p{XDigit}++]");
  private static final String LOCAL = "Local/";
  private static final int MAX_REMEMBERED = 10_000;
  private static final int MAX_DEFERRED = 32;
  private static final long ECHO_MILLIS = 5000;

  /** The line of acceptance is written at once, so on a pipe it is not awaited for long. */
  private static final long HOLD_MILLIS = 500;

  private static final class Channel {
    /** The keys that were received and have not been accepted. */
    final Deque<String> deferred = new ArrayDeque<>();

    boolean hasJustReceived;
  }

  /** A press that is a deferred one again, if a line of acceptance follows it. */
  private record Held(Numbered press, long since) {}

  private final Consumer<Numbered> kept;
  private final Consumer<Numbered> dropped;
  private final Map<String, Channel> channels = new LinkedHashMap<>(16, 0.75f, true);
  private final Map<String, Event> latestByCall = new LinkedHashMap<>(16, 0.75f, true);
  private final Map<String, Held> held = new LinkedHashMap<>();

  AsteriskEchoes(Consumer<Numbered> kept, Consumer<Numbered> dropped) {
    this.kept = kept;
    this.dropped = dropped;
  }

  void add(Numbered press, long listeningMillis) {
    String name = String.valueOf(press.event().sender());
    String key = press.event().key();
    release(name);
    if (key != null && isPassedOn(press, name)) {
      dropped.accept(press);
      return;
    }
    Channel channel = channels.computeIfAbsent(name, absent -> new Channel());
    if (key != null && channel.deferred.contains(key)) {
      held.put(name, new Held(press, listeningMillis));
    } else {
      kept.accept(press);
    }
    channel.hasJustReceived = key != null && channel.deferred.add(key);
    if (channel.deferred.size() > MAX_DEFERRED) {
      channel.deferred.removeFirst();
    }
    if (channels.size() > MAX_REMEMBERED) {
      String eldest = channels.keySet().iterator().next();
      release(eldest);
      channels.remove(eldest);
    }
  }

  /** Takes a line that is no press. */
  void addOther(byte[] line) {
    String text = new String(line, UTF_8);
    Matcher accepted = ACCEPTED.matcher(text);
    Channel channel =
        text.contains("DTMF ") && accepted.find() ? channels.get(accepted.group(2)) : null;
    if (channel != null
        && channel.hasJustReceived
        && accepted.group(1).equals(channel.deferred.peekLast())) {
      channel.hasJustReceived = false;
      channel.deferred.removeLast();
      Held again = held.remove(accepted.group(2));
      if (again != null) {
        channel.deferred.remove(accepted.group(1));
        dropped.accept(again.press);
      }
    }
  }

  /** Keeps the presses that no line of acceptance has followed by this time. */
  void releaseBy(long listeningMillis) {
    while (!held.isEmpty()
        && held.values().iterator().next().since <= listeningMillis - HOLD_MILLIS) {
      release(held.keySet().iterator().next());
    }
  }

  private void release(String channel) {
    Held waiting = held.remove(channel);
    if (waiting != null) {
      kept.accept(waiting.press);
    }
  }

  /** Whether a Local channel repeats what another channel of its call has just logged. */
  private boolean isPassedOn(Numbered press, String channel) {
    Matcher id = CALL.matcher(new String(press.source(), ISO_8859_1));
    String call = id.find() ? id.group() : StringUtils.substringBeforeLast(channel, ";");
    Event latest = latestByCall.get(call);
    if (channel.startsWith(LOCAL) && latest != null && !channel.equals(latest.sender())) {
      Time then = latest.time();
      Time now = press.event().time();
      if (then == null
          || now == null
          || Math.abs(now.nearestTo(then.millis()) - then.millis()) <= ECHO_MILLIS) {
        return true;
      }
    }
    latestByCall.put(call, press.event());
    if (latestByCall.size() > MAX_REMEMBERED) {
      latestByCall.remove(latestByCall.keySet().iterator().next());
    }
    return false;
  }
}
