package dev.multitap.pipeline;

import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/**
 * Internal: the settings that are Kafka's.
 *
 * @hidden
 */
public final class KafkaConfig {
  private static final String A_YEAR_IN_MILLIS = "31536000000";

  private final Map<String, String> values;

  KafkaConfig(Map<String, String> values) {
    this.values = Map.copyOf(values);
  }

  /** A copy, ready for {@code KafkaStreams}. */
  public Properties streams() {
    Properties kafka = new Properties();
    kafka.putAll(values);
    // When a commit times out, Streams rewinds while the commit can still succeed, and so doubles
    // records. This is not among the defaults because it would reach the commands' producers too.
    kafka.putIfAbsent("producer.max.block.ms", A_YEAR_IN_MILLIS);
    return kafka;
  }

  /** Those for one kind of client. As in Streams, {@code producer.x} wins over {@code x}. */
  public Properties client(String kind) {
    Properties client = streams();
    values.forEach(
        (key, value) -> {
          if (key.startsWith(kind + ".")) {
            client.put(key.substring(kind.length() + 1), value);
          }
        });
    return client;
  }

  /** A setting with {@code ${env:...}} filled in, or nothing. */
  public String resolved(String key) {
    return Objects.toString(resolve().originals().get(key), "");
  }

  /** The settings that start with a prefix, likewise, and without that prefix. */
  Map<String, Object> resolvedAfter(String prefix) {
    return resolve().originalsWithPrefix(prefix);
  }

  private AbstractConfig resolve() {
    return new AbstractConfig(new ConfigDef(), streams(), false);
  }

  /** A number as the producer will see it, defaults and {@code ${env:...}} included. */
  public int producerNumber(String key) {
    Properties producer = client("producer");
    producer.put(ProducerConfig.KEY_SERIALIZER_CLASS_CONFIG, ByteArraySerializer.class);
    producer.put(ProducerConfig.VALUE_SERIALIZER_CLASS_CONFIG, ByteArraySerializer.class);
    return new AbstractConfig(ProducerConfig.configDef(), producer, false).getInt(key);
  }
}
