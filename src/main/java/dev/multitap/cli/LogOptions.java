package dev.multitap.cli;

import dev.multitap.logs.Layout;
import dev.multitap.logs.LinePattern;
import dev.multitap.logs.Role;
import dev.multitap.pipeline.SettingsException;
import dev.multitap.text.TimeFormat;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that describe a file. */
final class LogOptions {
  private static final Pattern DURATION = Pattern.compile("(\\d{1,6})(ms|s|m|h)");

  @Option(
      names = "--format",
      paramLabel = "NAME",
      description = "lines (the default), json, csv, asterisk, freeswitch, multimon or evtest.")
  private String format = Layout.LINES;

  @Option(
      names = "--keys-field",
      paramLabel = "N",
      description = "The field or column with a whole message. Default: keys.")
  private @Nullable String keysField;

  @Option(
      names = "--press-field",
      paramLabel = "N",
      description = "The one with a single key press. Default: key, if there is no keys.")
  private @Nullable String pressField;

  @Option(
      names = "--dialect-field",
      paramLabel = "N",
      description = "The one with the dialect. Default: dialect.")
  private @Nullable String dialectField;

  @Option(
      names = "--sender-field",
      paramLabel = "N",
      description = "The one with the sender. Default: sender.")
  private @Nullable String senderField;

  @Option(
      names = "--time-field",
      paramLabel = "N",
      description = "The one with the time. Default: time.")
  private @Nullable String timeField;

  @Option(
      names = "--time-format",
      paramLabel = "P",
      description =
          "Such as 'd/M/yyyy H:mm:ss', seconds or microseconds. Default: ISO or a number.")
  private @Nullable String timeFormat;

  @Option(
      names = "--pattern",
      paramLabel = "RE",
      description =
          "Finds (?P<keys>...) or (?P<press>...) in a line, and perhaps dialect, sender and time.")
  private @Nullable String pattern;

  @Option(
      names = "--idle",
      paramLabel = "T",
      description = "A sender's message ends after this long with no press. Default: 30s.")
  private String idle = "30s";

  Layout layout() {
    String name = format.toLowerCase(Locale.ROOT);
    boolean hasFields = name.equals(Layout.JSON) || name.equals(Layout.CSV);
    if (!hasFields && !name.equals(Layout.LINES) && !Layout.formats().contains(name)) {
      throw new SettingsException(
          "There is no format \""
              + format
              + "\"; use "
              + String.join(", ", Layout.formats())
              + ".");
    }
    Map<Role, String> named = namedFields();
    if (!hasFields && !named.isEmpty()) {
      throw new SettingsException("Only --format json and --format csv have fields; give one.");
    }
    if (pattern != null && !name.equals(Layout.LINES) && !name.equals(Layout.JSON)) {
      throw new SettingsException("--pattern goes only with --format lines or --format json.");
    }
    return new Layout(name, named, linePattern(), times(), idle());
  }

  private Map<Role, String> namedFields() {
    if (keysField != null && pressField != null) {
      throw new SettingsException("Give --keys-field or --press-field, not both.");
    }
    Map<Role, String> named = new EnumMap<>(Role.class);
    named.computeIfAbsent(Role.KEYS, role -> keysField);
    named.computeIfAbsent(Role.PRESS, role -> pressField);
    named.computeIfAbsent(Role.DIALECT, role -> dialectField);
    named.computeIfAbsent(Role.SENDER, role -> senderField);
    named.computeIfAbsent(Role.TIME, role -> timeField);
    return named;
  }

  private @Nullable LinePattern linePattern() {
    try {
      return pattern == null ? null : new LinePattern(pattern, Layout.MAX_ROW_BYTES);
    } catch (IllegalArgumentException e) {
      throw new SettingsException("--pattern " + e.getMessage() + ".");
    }
  }

  private @Nullable TimeFormat times() {
    try {
      return timeFormat == null ? null : TimeFormat.USUAL.writtenAs(timeFormat);
    } catch (IllegalArgumentException e) {
      throw new SettingsException(
          "--time-format takes a Java pattern such as 'd/M/yyyy H:mm:ss.SSS', or seconds,"
              + " milliseconds, microseconds or nanoseconds.");
    }
  }

  private Duration idle() {
    Matcher parts = DURATION.matcher(idle);
    if (!parts.matches() || Long.parseLong(parts.group(1)) == 0) {
      throw new SettingsException("--idle takes a length of time, such as 1500ms, 30s, 5m or 1h.");
    }
    return parts.group(2).equals("ms")
        ? Duration.ofMillis(Long.parseLong(parts.group(1)))
        : Duration.parse("PT" + idle);
  }
}
