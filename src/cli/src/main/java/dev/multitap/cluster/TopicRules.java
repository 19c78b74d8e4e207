package dev.multitap.cluster;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.common.config.TopicConfig;

/**
 * The settings of a topic that decide whether it takes and keeps what is written to it.
 *
 * @param maxAgeMillis how old a record's timestamp may be
 * @param assumed whether these are only Kafka's defaults, because the real ones may not be read
 */
public record TopicRules(
    int maxBytes,
    boolean compacted,
    boolean deletes,
    long retentionMillis,
    long maxAgeMillis,
    boolean assumed) {
  static final TopicRules KAFKA_DEFAULTS =
      new TopicRules(1 << 20, false, true, Duration.ofDays(7).toMillis(), Long.MAX_VALUE, true);

  /** The one limit on timestamps that brokers had until 3.5. All of 3.x still enforce it. */
  private static final String TIMESTAMP_DIFFERENCE = "message.timestamp.difference.max.ms";

  static TopicRules of(Config config) {
    String cleanup = text(config, TopicConfig.CLEANUP_POLICY_CONFIG);
    boolean deletes = cleanup.contains(TopicConfig.CLEANUP_POLICY_DELETE);
    boolean brokerStamps =
        text(config, TopicConfig.MESSAGE_TIMESTAMP_TYPE_CONFIG).equals("LogAppendTime");
    long maxBytes =
        Math.min(
            limit(config, TopicConfig.MAX_MESSAGE_BYTES_CONFIG),
            limit(config, TopicConfig.MAX_DECOMPRESSED_MESSAGE_BYTES_CONFIG));
    long maxAge =
        Math.min(
            limit(config, TopicConfig.MESSAGE_TIMESTAMP_BEFORE_MAX_MS_CONFIG),
            limit(config, TIMESTAMP_DIFFERENCE));
    return new TopicRules(
        (int) Math.min(Integer.MAX_VALUE, maxBytes),
        cleanup.contains(TopicConfig.CLEANUP_POLICY_COMPACT),
        deletes,
        deletes ? limit(config, TopicConfig.RETENTION_MS_CONFIG) : Long.MAX_VALUE,
        brokerStamps ? Long.MAX_VALUE : maxAge,
        false);
  }

  /** A limit that is absent or negative is none. */
  private static long limit(Config config, String key) {
    String text = text(config, key);
    return text.isEmpty() || text.startsWith("-") ? Long.MAX_VALUE : Long.parseLong(text);
  }

  private static String text(Config config, String key) {
    ConfigEntry entry = config.get(key);
    return entry == null ? "" : requireNonNullElse(entry.value(), "");
  }
}
