package dev.multitap.pipeline;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.Properties;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.streams.StreamsConfig;

/**
 * Internal: what Multitap's other packages need to know of the settings. It is apart from {@link
 * Settings}, whose public methods are promises to users.
 *
 * @hidden
 */
public record InternalSettings(Settings settings) {
  /** For the topics that Multitap creates. */
  public int partitions() {
    return settings.positive("multitap.partitions");
  }

  /** The field that {@code send} must put its keys in, if the topic holds JSON. */
  public Optional<String> jsonKeysField() {
    return settings.wrapping().json() == null
        ? Optional.empty()
        : settings.optional("multitap.keys.field");
  }

  /** How long input may wait with no commit before the service is not ready. */
  public Duration stallTime() {
    return Duration.ofSeconds(settings.positive("multitap.stall.seconds"));
  }

  public Optional<Path> dialectFile() {
    return settings.optional("multitap.dialects.file").map(Path::of);
  }

  /** The same settings, with the dialect file as it is now. */
  public Settings reloaded() {
    return Settings.of(settings.values());
  }

  /** The field that gets the text. */
  public String textField() {
    return settings.optional("multitap.text.field").orElse("text");
  }

  public Optional<String> http() {
    return settings.optional("multitap.http");
  }

  /**
   * Kafka's settings for one kind of client. As in Streams, {@code producer.x} wins over {@code x}.
   */
  public Properties client(String kind) {
    Properties client = settings.kafka();
    settings
        .values()
        .forEach(
            (key, value) -> {
              if (key.startsWith(kind + ".")) {
                client.put(key.substring(kind.length() + 1), value);
              }
            });
    return client;
  }

  /** The service's group, with {@code ${env:...}} filled in. */
  public String applicationId() {
    return String.valueOf(
        new AbstractConfig(new ConfigDef(), settings.kafka(), false)
            .originals()
            .get(StreamsConfig.APPLICATION_ID_CONFIG));
  }

  /** A number as the producer will see it, defaults and {@code ${env:...}} included. */
  public int producerNumber(String key) {
    Properties producer = client("producer");
    producer.put(ProducerConfig.KEY_SERIALIZER_CLASS_CONFIG, ByteArraySerializer.class);
    producer.put(ProducerConfig.VALUE_SERIALIZER_CLASS_CONFIG, ByteArraySerializer.class);
    return new AbstractConfig(ProducerConfig.configDef(), producer, false).getInt(key);
  }
}
