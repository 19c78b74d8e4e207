package dev.multitap.cli;

import dev.multitap.envelope.Condition;
import dev.multitap.envelope.FormatSpec;
import dev.multitap.envelope.Labels;
import dev.multitap.envelope.LinePattern;
import dev.multitap.envelope.Role;
import dev.multitap.files.FileSpec;
import dev.multitap.pipeline.SettingsException;
import dev.multitap.text.Durations;
import dev.multitap.text.TimeFormat;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that describe a file. */
final class LogOptions {
  private static final String LINES = "lines";
  private static final List<String> WITH_FIELDS =
      List.of(FormatSpec.JSON, FormatSpec.CONNECT, FileSpec.CSV);

  @Option(
      names = "--format",
      paramLabel = "NAME",
      description =
          "lines (the default), json, connect, csv, asterisk, freeswitch, multimon or evtest.")
  private String format = LINES;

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
          "Such as 'd/M/yyyy H:mm:ss', seconds or microseconds. Default: a number, or a date that"
              + " can mean only one thing.")
  private @Nullable String timeFormat;

  @Option(
      names = "--time-zone",
      paramLabel = "ZONE",
      description = "The zone of times that name none. Default: UTC.")
  private @Nullable String timeZone;

  @Option(
      names = "--where",
      paramLabel = "FIELD=RE",
      description = "Only rows that meet this hold keys. If you give several, all must be met.")
  private List<String> where = new ArrayList<>();

  @Option(
      names = "--end",
      paramLabel = "FIELD=RE",
      description = "A row that meets this ends its sender's message, as a hang-up does.")
  private List<String> ends = new ArrayList<>();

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

  /** The text field is null where the rows will not be printed again. */
  FileSpec spec(@Nullable String textField) {
    String name = format.toLowerCase(Locale.ROOT);
    if (!WITH_FIELDS.contains(name) && !name.equals(LINES) && !FileSpec.programs().contains(name)) {
      throw new SettingsException(
          "There is no format \""
              + format
              + "\"; use "
              + LINES
              + ", "
              + String.join(", ", WITH_FIELDS)
              + ", "
              + String.join(", ", FileSpec.programs())
              + ".");
    }
    Map<Role, String> named = namedFields();
    if (!WITH_FIELDS.contains(name) && !named.isEmpty()) {
      throw new SettingsException("Only --format json, connect and csv have fields; give one.");
    }
    if (pattern != null
        && !name.equals(LINES)
        && (name.equals(FileSpec.CSV) || !WITH_FIELDS.contains(name))) {
      throw new SettingsException("--pattern goes only with --format lines, json or connect.");
    }
    TimeFormat zoned =
        timeZone == null
            ? TimeFormat.USUAL
            : parsed("--time-zone", timeZone, TimeFormat.USUAL::inZone);
    FormatSpec layout =
        new FormatSpec(
            name.equals(LINES) ? FormatSpec.TEXT : name,
            fields(name, named),
            textField,
            pattern == null
                ? null
                : parsed(
                    "--pattern", pattern, regex -> new LinePattern(regex, FileSpec.MAX_ROW_BYTES)),
            where.stream()
                .map(condition -> parsed("--where", condition, Condition::parse))
                .toList(),
            ends.stream().map(condition -> parsed("--end", condition, Condition::parse)).toList());
    if (!ends.isEmpty() && !layout.mayHold(Role.PRESS)) {
      throw new SettingsException(
          "--end is for single presses, and these rows are whole messages; leave it out.");
    }
    if (!where.isEmpty() && layout.isBare()) {
      throw new SettingsException("--where needs a field to look in; give --format or --pattern.");
    }
    return new FileSpec(
        layout,
        named.keySet(),
        timeFormat == null ? zoned : parsed("--time-format", timeFormat, zoned::writtenAs),
        parsed("--idle", idle, Durations::positive));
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

  /** Where nothing says otherwise, rows with fields may be whole messages or presses. */
  private Map<Role, String> fields(String name, Map<Role, String> named) {
    Map<Role, String> fields = new EnumMap<>(named);
    Labels.ROLES.forEach(role -> fields.putIfAbsent(role, role.groupName()));
    if (keysField == null && pressField == null) {
      if (name.equals(LINES)
          || (WITH_FIELDS.contains(name) && (ends.isEmpty() || pattern != null))) {
        fields.put(Role.KEYS, "keys");
      }
      if (!name.equals(LINES)) {
        fields.put(Role.PRESS, WITH_FIELDS.contains(name) ? "key" : Role.PRESS.groupName());
      }
    }
    return fields;
  }

  /** The parser throws an IllegalArgumentException with the rest of a sentence about the flag. */
  private static <T> T parsed(String flag, String value, Function<String, T> parser) {
    try {
      return parser.apply(value);
    } catch (IllegalArgumentException e) {
      throw new SettingsException(flag + " " + e.getMessage() + ".");
    }
  }
}
