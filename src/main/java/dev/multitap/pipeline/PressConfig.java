package dev.multitap.pipeline;

import dev.multitap.envelope.Format;
import dev.multitap.envelope.FormatSpec;
import dev.multitap.envelope.LabelReader;
import dev.multitap.envelope.Role;
import dev.multitap.presses.EventReader;
import dev.multitap.text.Durations;
import dev.multitap.text.TimeFormat;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;

/**
 * Internal: the settings for a topic of presses.
 *
 * @param maxOpen how many messages may be open at once, in all partitions together
 * @hidden
 */
public record PressConfig(
    String topic, Format format, EventReader events, Duration idle, int maxOpen) {
  static PressConfig of(SettingValues values, KafkaConfig kafka) {
    String name = values.formatName("multitap.presses.format");
    Map<Role, String> required = new EnumMap<>(Role.class);
    values.putField(required, Role.SENDER, "multitap.presses.sender.field");
    values.putField(required, Role.TIME, "multitap.presses.time.field");
    if (name.equals(FormatSpec.TEXT) && !required.isEmpty()) {
      throw new SettingsException(
          "A press in the format text is only a key's name, with no fields; set"
              + " multitap.presses.format.");
    }
    Map<Role, String> fields = new EnumMap<>(required);
    fields.put(Role.PRESS, values.field("multitap.presses.key.field"));
    values.putField(fields, Role.DIALECT, "multitap.dialect.field");
    FormatSpec spec =
        new FormatSpec(
            name,
            fields,
            null,
            null,
            values.condition("multitap.presses.where"),
            values.condition("multitap.presses.end"));
    TimeFormat zoned =
        values
            .parsed("multitap.presses.time.zone", TimeFormat.USUAL::inZone)
            .orElse(TimeFormat.USUAL);
    TimeFormat times =
        values.parsed("multitap.presses.time.format", zoned::writtenAs).orElse(zoned);
    return new PressConfig(
        values.topic("multitap.presses.topic"),
        Config.formatOf(spec, kafka, values.topic("multitap.input.topic")),
        new EventReader(new LabelReader(times, "multitap.presses.time.format"), required),
        values
            .parsed("multitap.presses.idle", Durations::positive)
            .orElseThrow(
                () ->
                    new SettingsException(
                        "multitap.presses.idle takes a length of time, such as 30s.")),
        values.positive("multitap.presses.max.open"));
  }

  boolean has(Role label) {
    return events.required().containsKey(label);
  }
}
