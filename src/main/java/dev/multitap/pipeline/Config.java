package dev.multitap.pipeline;

import dev.multitap.envelope.DialectChoice;
import dev.multitap.envelope.Envelope;
import dev.multitap.envelope.Format;
import dev.multitap.envelope.FormatSpec;
import dev.multitap.envelope.LinePattern;
import dev.multitap.envelope.RegistryFormat;
import dev.multitap.envelope.Role;
import dev.multitap.keypad.Dialects;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Internal: the settings, checked and typed. The dialect file is read only by those who need it.
 *
 * @param partitions for the topics that Multitap creates
 * @param stallTime how long input may wait with no commit before the service is not ready
 * @param input how the values of the input topic hold their keys
 * @param format the format that this describes
 * @param presses null unless there is a topic of presses
 * @hidden
 */
public record Config(
    String inputTopic,
    String outputTopic,
    String deadLetterTopic,
    int partitions,
    int maxMessageBytes,
    Duration stallTime,
    @Nullable String http,
    @Nullable Path dialectFile,
    @Nullable String defaultDialect,
    FormatSpec input,
    Format format,
    @Nullable PressConfig presses,
    KafkaConfig kafka) {

  /** As {@link Settings#of}. */
  public static Config of(Map<String, String> overrides) {
    SettingValues values = new SettingValues(overrides);
    FormatSpec input = inputOf(values);
    KafkaConfig kafka = new KafkaConfig(values.others());
    String outputTopic = values.topic("multitap.output.topic");
    Config config =
        new Config(
            values.topic("multitap.input.topic"),
            outputTopic,
            values.topic("multitap.dlq.topic"),
            values.positive("multitap.partitions"),
            values.positive("multitap.max.message.bytes"),
            Duration.ofSeconds(values.positive("multitap.stall.seconds")),
            values.optional("multitap.http").orElse(null),
            values.optional("multitap.dialects.file").map(Path::of).orElse(null),
            values.optional("multitap.default.dialect").orElse(null),
            input,
            formatOf(input, kafka, outputTopic),
            values
                .optional("multitap.presses.topic")
                .map(any -> PressConfig.of(values, kafka))
                .orElse(null),
            kafka);
    if (Set.copyOf(config.topics()).size() < config.topics().size()) {
      throw new SettingsException(
          "The input, output and dead-letter topics must have three different names, and a topic of"
              + " presses a fourth.");
    }
    return config;
  }

  /** As {@link Settings#load}. */
  public static Config load(
      Map<String, String> flags, Map<String, String> environment, @Nullable Path file) {
    return of(SettingValues.merge(flags, environment, file));
  }

  /** The topics that the service reads: the input, and then any presses. */
  public List<String> sourceTopics() {
    return presses == null ? List.of(inputTopic) : List.of(inputTopic, presses.topic());
  }

  public List<String> topics() {
    return Stream.concat(sourceTopics().stream(), Stream.of(outputTopic, deadLetterTopic)).toList();
  }

  /**
   * Reads the dialect file as it is now. Throws a DialectException if it or the default dialect is
   * faulty.
   */
  public DialectChoice loadDialects() {
    Dialects builtIn = Dialects.builtIn().withMaxMessageBytes(maxMessageBytes);
    return new DialectChoice(
        dialectFile == null ? builtIn : builtIn.with(dialectFile), defaultDialect);
  }

  /** Throws unless the pipeline would decode the keys that this wraps for the input. */
  public void requireWrapping(String who) {
    if (input.name().equals(FormatSpec.REGISTRY)) {
      throw new SettingsException(
          who
              + " cannot make values in a schema registry's frame; give it an input topic and a"
              + " pipeline of its own, with another multitap.format.");
    }
    byte[] keys = {'2'};
    if (!(format.open(format.wrap(keys), Format.HeaderLookup.NONE) instanceof Envelope.Opened opened
        && Arrays.equals(opened.keys(), keys))) {
      throw new SettingsException(
          who
              + " can make only bare keys or the plainest value of multitap.format, and"
              + " multitap.pattern or multitap.where would not let that through; give it an input"
              + " topic and a pipeline of its own.");
    }
  }

  /**
   * These settings, for outputs that go to another topic, whose subject then gets their schemas.
   */
  public Config writingTo(String topic) {
    return new Config(
        inputTopic,
        topic,
        deadLetterTopic,
        partitions,
        maxMessageBytes,
        stallTime,
        http,
        dialectFile,
        defaultDialect,
        input,
        formatOf(input, kafka, topic),
        presses,
        kafka);
  }

  /** Finds the texts in the values of the output topic, as if they were keys. */
  public Format formatOfTexts() {
    return formatOf(input.ofTexts(), kafka, outputTopic);
  }

  static Format formatOf(FormatSpec spec, KafkaConfig kafka, String outputTopic) {
    try {
      return spec.name().equals(FormatSpec.REGISTRY)
          ? new RegistryFormat(spec, RegistrySettings.registry(kafka), outputTopic)
          : spec.format();
    } catch (IllegalArgumentException e) {
      throw new SettingsException(String.valueOf(e.getMessage()));
    }
  }

  private static FormatSpec inputOf(SettingValues values) {
    String name = values.formatName("multitap.format");
    boolean hasFields = !name.equals(FormatSpec.TEXT);
    int maxBytes = values.positive("multitap.max.message.bytes");
    LinePattern pattern =
        values.parsed("multitap.pattern", regex -> new LinePattern(regex, maxBytes)).orElse(null);
    if (pattern != null && pattern.keysRole() != Role.KEYS) {
      throw new SettingsException(
          "multitap.pattern needs the group (?P<keys>...), because a record is a whole message.");
    }
    Map<Role, String> fields =
        new EnumMap<>(Map.of(Role.KEYS, hasFields ? values.field("multitap.keys.field") : "keys"));
    if (hasFields) {
      values.putField(fields, Role.DIALECT, "multitap.dialect.field");
    }
    String textField =
        hasFields
            ? values.field("multitap.text.field")
            : values.optional("multitap.text.field").orElse("text");
    return new FormatSpec(
        name, fields, textField, pattern, values.condition("multitap.where"), List.of());
  }
}
