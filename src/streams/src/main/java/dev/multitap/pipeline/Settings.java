package dev.multitap.pipeline;

import dev.multitap.envelope.Format;
import dev.multitap.keypad.Dialect;
import dev.multitap.keypad.Dialects;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** Multitap's own settings and Kafka's, over the packaged defaults. Immutable. */
public final class Settings {
  final Config config;
  final Tagger tagger;
  final @Nullable Format pressFormat;

  private Settings(Config config) {
    this.config = config;
    this.tagger = new Tagger(config, config.loadDialects());
    this.pressFormat = config.presses() == null ? null : config.newFormat(config.presses().spec());
  }

  /**
   * The defaults, with these settings in their place.
   *
   * @throws SettingsException for an unknown {@code multitap.*} key or a wrong value
   * @throws dev.multitap.keypad.DialectException for a faulty dialect file or default dialect
   */
  public static Settings of(Map<String, String> overrides) {
    return new Settings(Config.of(overrides));
  }

  /** Like {@link #of}: flags, then {@code MULTITAP_*} variables, then a file, then the defaults. */
  public static Settings load(
      Map<String, String> flags, Map<String, String> environment, @Nullable Path file) {
    return new Settings(Config.load(flags, environment, file));
  }

  public String inputTopic() {
    return config.inputTopic();
  }

  public String outputTopic() {
    return config.outputTopic();
  }

  public String deadLetterTopic() {
    return config.deadLetterTopic();
  }

  public int maxMessageBytes() {
    return config.maxMessageBytes();
  }

  /** The built-in dialects and those of {@code multitap.dialects.file}. */
  public Dialects dialects() {
    return tagger.dialects().dialects();
  }

  /** The dialect of records that name none. */
  public Optional<Dialect> defaultDialect() {
    return Optional.ofNullable(tagger.dialects().choose(null).dialect());
  }

  /** A copy of the settings that are Kafka's, ready for {@code KafkaStreams}. */
  public Properties kafka() {
    return config.kafka().streams();
  }
}
