package dev.multitap.cluster;

import java.time.Duration;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.common.config.TopicConfig;

/** The settings of a topic that decide whether it takes and keeps what is written to it. */
public record TopicRules(int maxBytes, boolean compacted, long retentionMillis, long maxAgeMillis) {
  static final TopicRules KAFKA_DEFAULTS =
      new TopicRules(1 << 20, false, Duration.ofDays(7).toMillis(), Long.MAX_VALUE);

  static TopicRules of(Config config) {
    String cleanup = config.get(TopicConfig.CLEANUP_POLICY_CONFIG).value();
    long retention = number(config, TopicConfig.RETENTION_MS_CONFIG);
    return new TopicRules(
        (int) number(config, TopicConfig.MAX_MESSAGE_BYTES_CONFIG),
        cleanup.contains(TopicConfig.CLEANUP_POLICY_COMPACT),
        retention < 0 || !cleanup.contains(TopicConfig.CLEANUP_POLICY_DELETE)
            ? Long.MAX_VALUE
            : retention,
        number(config, TopicConfig.MESSAGE_TIMESTAMP_BEFORE_MAX_MS_CONFIG));
  }

  private static long number(Config config, String key) {
    return config.get(key) == null ? Long.MAX_VALUE : Long.parseLong(config.get(key).value());
  }
}
