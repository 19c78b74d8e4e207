package dev.multitap.pipeline;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.List;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.AuthorizationException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The settings of a topic that decide whether it takes and keeps what is written to it. */
record TopicRules(int maxBytes, boolean compacted, long retentionMillis, long maxAgeMillis) {
  private static final Logger LOG = LoggerFactory.getLogger(TopicRules.class);
  private static final TopicRules KAFKA_DEFAULTS =
      new TopicRules(1 << 20, false, Duration.ofDays(7).toMillis(), Long.MAX_VALUE);

  static TopicRules of(Admin admin, String topic) {
    ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
    try {
      Config config =
          requireNonNull(
              Cluster.await(admin.describeConfigs(List.of(resource)).all()).get(resource));
      String cleanup = config.get(TopicConfig.CLEANUP_POLICY_CONFIG).value();
      long retention = number(config, TopicConfig.RETENTION_MS_CONFIG);
      return new TopicRules(
          (int) number(config, TopicConfig.MAX_MESSAGE_BYTES_CONFIG),
          cleanup.contains(TopicConfig.CLEANUP_POLICY_COMPACT),
          retention < 0 || !cleanup.contains(TopicConfig.CLEANUP_POLICY_DELETE)
              ? Long.MAX_VALUE
              : retention,
          number(config, TopicConfig.MESSAGE_TIMESTAMP_BEFORE_MAX_MS_CONFIG));
    } catch (AuthorizationException e) {
      LOG.warn(
          "Without DescribeConfigs on {}, Multitap assumes that it has Kafka's default limits.",
          topic);
      return KAFKA_DEFAULTS;
    }
  }

  static Limits limits(Cluster cluster, String outputTopic, String deadLetterTopic) {
    TopicRules output = cluster.rules(outputTopic);
    TopicRules deadLetters = cluster.rules(deadLetterTopic);
    if (deadLetters.compacted) {
      throw new SettingsException(
          deadLetterTopic
              + " is compacted, which would lose dead letters; set its cleanup.policy to delete.");
    }
    int producerBytes = Limits.ofProducer(cluster.settings()).outputBytes();
    Limits limits =
        new Limits(
            Math.min(producerBytes, output.maxBytes),
            Math.min(producerBytes, deadLetters.maxBytes),
            output.compacted);
    if (Math.min(limits.outputBytes(), limits.deadLetterBytes()) < 2 * Limits.RESERVED_BYTES) {
      throw new SettingsException(
          "Raise max.request.size, and max.message.bytes of "
              + outputTopic
              + " and "
              + deadLetterTopic
              + ", to at least "
              + 2 * Limits.RESERVED_BYTES
              + ".");
    }
    return limits;
  }

  /** The live output keeps its input's timestamps, however old they are. */
  static void checkAges(Cluster cluster) {
    Settings settings = cluster.settings();
    TopicRules output = cluster.rules(settings.outputTopic());
    if (output.maxAgeMillis != Long.MAX_VALUE) {
      throw new SettingsException(
          settings.outputTopic()
              + " refuses old timestamps, so one old record would stop the service; remove its"
              + " message.timestamp.before.max.ms.");
    }
    if (output.retentionMillis < cluster.rules(settings.inputTopic()).retentionMillis) {
      LOG.warn(
          "{} keeps records for less time than {}, so the text of old input may be deleted at once;"
              + " raise its retention.ms.",
          settings.outputTopic(),
          settings.inputTopic());
    }
  }

  private static long number(Config config, String key) {
    return config.get(key) == null ? Long.MAX_VALUE : Long.parseLong(config.get(key).value());
  }
}
