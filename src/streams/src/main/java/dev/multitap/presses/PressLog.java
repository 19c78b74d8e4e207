package dev.multitap.presses;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.multitap.keypad.Dialect;
import dev.multitap.keypad.ErrorCode;
import dev.multitap.keypad.Presses;
import dev.multitap.keypad.Rejection;
import dev.multitap.keypad.Result;
import dev.multitap.text.Time;
import dev.multitap.text.TimeFormat;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** Presses as a dead letter holds them: on each line a time, a comma and a key. */
public final class PressLog {
  private static final DateTimeFormatter EXACT =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSS'Z'", Locale.ROOT)
          .withZone(ZoneOffset.UTC);

  private PressLog() {}

  /**
   * The times leave out how long keys were held, so reading the log finds the same pauses between
   * letters. Times from a coarse clock are written without a fraction, so that a reader can tell
   * their precision.
   */
  public static byte[] write(Message message) {
    List<Event.Press> presses = message.presses();
    DateTimeFormatter format =
        presses.stream().anyMatch(Event::isExact) ? EXACT : DateTimeFormatter.ISO_INSTANT;
    Instant first = Instant.ofEpochMilli(presses.get(0).millis());
    return IntStream.range(0, presses.size())
        .mapToObj(
            i ->
                format.format(first.plusMillis(message.phoneTimes()[i]))
                    + ","
                    + presses.get(i).key())
        .collect(Collectors.joining("\n"))
        .getBytes(UTF_8);
  }

  /** The presses of a log as a dialect writes them, or why they make no message. */
  public static Result rewrite(byte[] log, Dialect dialect) {
    Presses presses = new Presses(dialect);
    long precision = Long.MAX_VALUE;
    for (String line : new String(log, UTF_8).lines().toList()) {
      Time time = TimeFormat.USUAL.parse(StringUtils.substringBefore(line, ","));
      if (time == null) {
        return new Rejection(ErrorCode.BAD_SYNTAX, "The dead letter holds no log of presses.");
      }
      presses.add(StringUtils.substringAfter(line, ","), time.millis());
      precision = Math.min(precision, time.precision());
    }
    return presses.keys(precision);
  }
}
