package dev.multitap.cluster;

import dev.multitap.pipeline.Config;
import dev.multitap.pipeline.Limits;
import dev.multitap.pipeline.SettingsException;
import java.util.List;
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
    int producerBytes = Limits.ofProducer(cluster.config()).outputBytes();
    Limits limits =
        new Limits(
            Math.min(producerBytes, output.maxBytes()),
            Math.min(producerBytes, deadLetters.maxBytes()),
            output.compacted(),
            output.maxAgeMillis());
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

  /**
   * Says what would otherwise go unnoticed about the live output, which keeps its input's
   * timestamps.
   */
  public static void warnOfOutput(Cluster cluster) {
    Config config = cluster.config();
    int partitions = cluster.topics().get(config.inputTopic()).partitions().size();
    for (String sink : List.of(config.outputTopic(), config.deadLetterTopic())) {
      if (partitions > 1 && cluster.topics().get(sink).partitions().size() == 1) {
        LOG.warn(
            "{} has 1 partition, and {} has {}. A broker makes such a topic by itself when one that"
                + " is in use is deleted; check its partitions and its replication.",
            sink,
            config.inputTopic(),
            partitions);
      }
    }
    TopicRules output = cluster.topics().rules(config.outputTopic());
    if (output.maxAgeMillis() < System.currentTimeMillis()) {
      LOG.info(
          "{} refuses old timestamps, so the text of input that is over {} ms old is stamped with"
              + " the time now.",
          config.outputTopic(),
          output.maxAgeMillis() / 2);
    }
    if (output.retentionMillis() < cluster.topics().rules(config.inputTopic()).retentionMillis()) {
      LOG.warn(
          "{} keeps records for less time than {}, so the text of old input may be deleted at once;"
              + " raise its retention.ms.",
          config.outputTopic(),
          config.inputTopic());
    }
  }
}
