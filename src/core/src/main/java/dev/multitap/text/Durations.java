package dev.multitap.text;

import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lengths of time as flags and settings give them: {@code 1500ms}, {@code 30s} or {@code 7d}. */
public final class Durations {
  private static final Pattern LENGTH = Pattern.compile("(\\d{1,9}) ?(ms|s|m|h|d)");

  private Durations() {}

  public static Optional<Duration> parse(String text) {
    Matcher parts = LENGTH.matcher(Blanks.strip(text).toLowerCase(Locale.ROOT));
    if (!parts.matches()) {
      return Optional.empty();
    }
    long count = Long.parseLong(parts.group(1));
    return Optional.of(
        switch (parts.group(2)) {
          case "ms" -> Duration.ofMillis(count);
          case "s" -> Duration.ofSeconds(count);
          case "m" -> Duration.ofMinutes(count);
          case "h" -> Duration.ofHours(count);
          default -> Duration.ofDays(count);
        });
  }

  /** As {@link #positive}, but it may be zero. */
  public static Duration zeroOrMore(String text) {
    return parse(text)
        .orElseThrow(
            () -> new IllegalArgumentException("takes a length of time, such as 60ms or 0ms"));
  }

  /**
   * A length above zero.
   *
   * @throws IllegalArgumentException with the rest of a sentence about the flag or setting
   */
  public static Duration positive(String text) {
    return parse(text)
        .filter(length -> !length.isZero())
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "takes a length of time, such as 1500ms, 30s, 5m or 1h"));
  }
}
