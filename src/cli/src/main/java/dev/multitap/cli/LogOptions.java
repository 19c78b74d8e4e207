package dev.multitap.cli;

import dev.multitap.envelope.FormatSpec;
import dev.multitap.envelope.Labels;
import dev.multitap.envelope.Role;
import dev.multitap.files.FileSpec;
import dev.multitap.pipeline.FormatOptions;
import dev.multitap.pipeline.SettingsException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that describe a file. */
final class LogOptions {
  private static final String LINES = "lines";
  private static final List<String> FOR_PRESSES = List.of("end", "id.field", "debounce");
  private static final List<String> WITH_FIELDS =
      List.of(FormatSpec.JSON, FormatSpec.CONNECT, FileSpec.CSV);

  @Option(
      names = "--format",
      paramLabel = "NAME",
      description =
          "lines (the default), json, connect, csv, wav, asterisk, freeswitch, multimon or evtest.")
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
      description = "The one with the sender, or '' if there is just one. Default: sender.")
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
      description =
          "A sender's message ends after this long with no press. Default: the dialect's idle-ms,"
              + " or 30s.")
  private @Nullable String idle;

  @Option(
      names = "--debounce",
      paramLabel = "T",
      description = "A key within this long of its last report counts once. With 0ms, each counts.")
  private @Nullable String debounce;

  @Option(
      names = "--id-field",
      paramLabel = "N",
      description = "A sender's events with the same value in this field count once.")
  private @Nullable String idField;

  /** The text field is null where the rows will not be printed again. */
  FileSpec spec(@Nullable String textField) {
    String name = formatName();
    if (keysField != null && pressField != null) {
      throw new SettingsException("Give --keys-field or --press-field, not both.");
    }
    FormatOptions options = new FormatOptions(this::given);
    Map<Role, String> named = options.fields(Role.values());
    // An id may also be a group of a pattern.
    if (!WITH_FIELDS.contains(name) && !Set.of(Role.ID).containsAll(named.keySet())) {
      throw new SettingsException("Only --format json, connect and csv have fields; give one.");
    }
    if (pattern != null
        && !name.equals(LINES)
        && (name.equals(FileSpec.CSV) || !WITH_FIELDS.contains(name))) {
      throw new SettingsException("--pattern goes only with --format lines, json or connect.");
    }
    FormatSpec layout =
        new FormatSpec(
            name.equals(LINES) ? FormatSpec.TEXT : name,
            fields(name, named),
            textField,
            options.pattern(FileSpec.MAX_ROW_BYTES),
            options.where(),
            options.ends());
    for (String option : layout.mayHold(Role.PRESS) ? List.<String>of() : FOR_PRESSES) {
      if (!given(option).isEmpty()) {
        throw new SettingsException(
            given(option).get(0).spelling()
                + " is for single presses, and these rows are whole messages; leave it out.");
      }
    }
    if (!where.isEmpty() && layout.isBare()) {
      throw new SettingsException("--where needs a field to look in; give --format or --pattern.");
    }
    boolean isRecording = name.equals(FileSpec.WAV);
    return new FileSpec(
        layout,
        named.keySet(),
        options.times(),
        isRecording ? options.timing().atAnyTempo() : options.timing());
  }

  private String formatName() {
    String name = format.toLowerCase(Locale.ROOT);
    List<String> known =
        Stream.of(List.of(LINES), WITH_FIELDS, List.of(FileSpec.WAV), FileSpec.programs())
            .flatMap(List::stream)
            .toList();
    if (!known.contains(name)) {
      throw new SettingsException(
          "There is no format \"" + format + "\"; use " + String.join(", ", known) + ".");
    }
    if (name.equals(FileSpec.WAV) && !(where.isEmpty() && ends.isEmpty() && idField == null)) {
      throw new SettingsException(
          "A recording has no fields; leave out --where, --end and --id-field.");
    }
    return name;
  }

  private List<FormatOptions.Given> given(String option) {
    Stream<String> values =
        switch (option) {
          case "keys.field" -> Stream.ofNullable(keysField);
          case "press.field" -> Stream.ofNullable(pressField);
          case "dialect.field" -> Stream.ofNullable(dialectField);
          case "sender.field" -> Stream.ofNullable(senderField);
          case "time.field" -> Stream.ofNullable(timeField);
          case "id.field" -> Stream.ofNullable(idField);
          case "time.format" -> Stream.ofNullable(timeFormat);
          case "time.zone" -> Stream.ofNullable(timeZone);
          case "pattern" -> Stream.ofNullable(pattern);
          case "idle" -> Stream.ofNullable(idle);
          case "debounce" -> Stream.ofNullable(debounce);
          case "where" -> where.stream();
          case "end" -> ends.stream();
          default -> throw new IllegalStateException("No flag stands for " + option);
        };
    String flag = "--" + option.replace('.', '-');
    return values.map(value -> new FormatOptions.Given(flag, value)).toList();
  }

  /** Where nothing says otherwise, rows with fields may be whole messages or presses. */
  private Map<Role, String> fields(String name, Map<Role, String> named) {
    Map<Role, String> fields = new EnumMap<>(named);
    Labels.ROLES.forEach(role -> fields.putIfAbsent(role, role.groupName()));
    if ("".equals(senderField)) {
      fields.remove(Role.SENDER);
    }
    if (!named.containsKey(Role.KEYS) && !named.containsKey(Role.PRESS)) {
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
}
