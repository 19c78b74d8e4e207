package dev.multitap.topics;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.multitap.cluster.Cluster;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.config.TopicConfig;

/**
 * How far redrive has come in each partition of a dead-letter topic.
 *
 * <p>The marks live in a compacted topic, with {@code topicId/partition} as key and the next offset
 * as value, both text. A group's offsets would expire a week after the last run, and the next run
 * would then repeat whatever the dead-letter topic still holds. The id keeps a topic that is
 * deleted and made again from inheriting the marks.
 */
record RedriveMarks(TopicDescription deadLetters) {
  static String topicFor(String deadLetterTopic) {
    return deadLetterTopic + "-redrive";
  }

  String topic() {
    return topicFor(deadLetters.name());
  }

  NewTopic newTopic() {
    return new NewTopic(topic(), Optional.of(1), Optional.empty())
        .configs(Map.of(TopicConfig.CLEANUP_POLICY_CONFIG, TopicConfig.CLEANUP_POLICY_COMPACT));
  }

  /** The next offset to redrive, by partition. */
  Map<Integer, Long> read(Cluster cluster) {
    Map<Integer, Long> marks = new HashMap<>();
    if (cluster.topics().find(topic()).isPresent()) {
      Scan.of(cluster, topic(), TimeRange.ALL)
          .forEach(
              mark -> {
                String key = mark.key() == null ? "" : new String(mark.key(), UTF_8);
                if (key.startsWith(keyPrefix())) {
                  marks.put(
                      Integer.parseInt(key.substring(keyPrefix().length())),
                      mark.value() == null ? 0 : Long.parseLong(new String(mark.value(), UTF_8)));
                }
              },
              Progress.IGNORED);
    }
    return marks;
  }

  ProducerRecord<byte[], byte[]> mark(int partition, long nextOffset) {
    return new ProducerRecord<>(
        topic(),
        0,
        (keyPrefix() + partition).getBytes(UTF_8),
        Long.toString(nextOffset).getBytes(UTF_8));
  }

  private String keyPrefix() {
    return deadLetters.topicId() + "/";
  }
}
