package dev.multitap.cluster;

import dev.multitap.pipeline.Limits;
import dev.multitap.pipeline.Settings;
import dev.multitap.pipeline.SettingsException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Refuses topics that would lose or stall what the pipeline writes to them. */
public final class SinkChecks {
  private static final Logger LOG = LoggerFactory.getLogger(SinkChecks.class);

  private SinkChecks() {}

  /** Checks the topics that decoding would write to, and returns what they accept. */
  public static Limits limits(Cluster cluster, String outputTopic, String deadLetterTopic) {
    TopicRules output = cluster.topics().rules(outputTopic);
    TopicRules deadLetters = cluster.topics().rules(deadLetterTopic);
    if (deadLetters.compacted() && !deadLetterTopic.equals(outputTopic)) {
      throw new SettingsException(
          deadLetterTopic
              + " is compacted, which would lose dead letters; set its cleanup.policy to delete.");
    }
    int producerBytes = Limits.ofProducer(cluster.settings()).outputBytes();
    Limits limits =
        new Limits(
            Math.min(producerBytes, output.maxBytes()),
            Math.min(producerBytes, deadLetters.maxBytes()),
            output.compacted());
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

  /** The live output keeps its input's timestamps, which may go back to 1970. */
  public static void checkAges(Cluster cluster) {
    Settings settings = cluster.settings();
    TopicRules output = cluster.topics().rules(settings.outputTopic());
    if (output.maxAgeMillis() < System.currentTimeMillis()) {
      throw new SettingsException(
          settings.outputTopic()
              + " refuses old timestamps, so one old record would stop the service; remove its"
              + " message.timestamp.before.max.ms, or its message.timestamp.difference.max.ms.");
    }
    if (output.retentionMillis()
        < cluster.topics().rules(settings.inputTopic()).retentionMillis()) {
      LOG.warn(
          "{} keeps records for less time than {}, so the text of old input may be deleted at once;"
              + " raise its retention.ms.",
          settings.outputTopic(),
          settings.inputTopic());
    }
  }
}
