package dev.multitap.pipeline;

import dev.multitap.envelope.FormatSpec;
import dev.multitap.envelope.LabelReader;
import dev.multitap.envelope.Role;
import dev.multitap.presses.EventReader;
import dev.multitap.presses.Timing;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Internal: the settings for a topic of presses.
 *
 * @param maxOpen how many messages may be open at once, in all partitions together
 * @hidden
 */
public record PressConfig(
    String topic,
    @Nullable String previewTopic,
    FormatSpec spec,
    EventReader events,
    Timing timing,
    int maxOpen) {
  static PressConfig of(SettingValues values) {
    String name = values.formatName("multitap.presses.format");
    FormatOptions options = values.formatOptions("multitap.presses.");
    Map<Role, String> required = options.fields(Role.SENDER, Role.TIME, Role.ID);
    if (name.equals(FormatSpec.TEXT) && !required.isEmpty()) {
      throw new SettingsException(
          "A press in the format text is only a key's name, with no fields; set"
              + " multitap.presses.format.");
    }
    Map<Role, String> fields = values.formatOptions("multitap.").fields(Role.DIALECT);
    fields.putAll(required);
    fields.put(Role.PRESS, values.field("multitap.presses.key.field"));
    FormatSpec spec = new FormatSpec(name, fields, null, null, options.where(), options.ends());
    String previews = "multitap.presses.preview.topic";
    return new PressConfig(
        values.topic("multitap.presses.topic"),
        values.optional(previews).map(any -> values.topic(previews)).orElse(null),
        spec,
        new EventReader(new LabelReader(options.times(), "multitap.presses.time.format"), required),
        options.timing(),
        values.positive("multitap.presses.max.open"));
  }

  boolean has(Role label) {
    return events.required().containsKey(label);
  }
}
