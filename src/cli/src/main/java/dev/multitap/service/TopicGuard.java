package dev.multitap.service;

import dev.multitap.cluster.ClusterException;
import dev.multitap.cluster.Topics;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.Uuid;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Notices a topic that was deleted, or deleted and made again. The producer would wait for it for
 * ever, because it may not give up on a commit. It also says when partitions are added.
 */
final class TopicGuard {
  /** A broker may learn of a topic a little after the others, so one miss proves nothing. */
  private static final int MISSES_TO_BELIEVE = 3;

  private static final Logger LOG = LoggerFactory.getLogger(TopicGuard.class);

  private final Topics topics;
  private final Map<String, Integer> partitions = new HashMap<>();
  private final Map<String, Uuid> ids = new LinkedHashMap<>();
  private final Map<String, Integer> misses = new HashMap<>();

  TopicGuard(Topics topics, List<String> names) {
    this.topics = topics;
    names.forEach(name -> ids.put(name, topics.idOf(name)));
    names.forEach(name -> topics.find(name).ifPresent(this::notePartitions));
  }

  /** Throws once a topic is no longer the one that the service started with. */
  void look() {
    ids.forEach(
        (name, id) -> {
          Optional<TopicDescription> now = topics.find(name);
          if (now.isPresent() && now.get().topicId().equals(id)) {
            notePartitions(now.get());
            misses.remove(name);
          } else if (now.isPresent() || misses.merge(name, 1, Integer::sum) >= MISSES_TO_BELIEVE) {
            throw new ClusterException(
                "The topic "
                    + name
                    + (now.isPresent() ? " was deleted and made again" : " was deleted")
                    + "; start the service again, and it will go on with a new topic of that name.",
                null);
          }
        });
  }

  private void notePartitions(TopicDescription topic) {
    int count = topic.partitions().size();
    int before = partitions.getOrDefault(topic.name(), count);
    partitions.put(topic.name(), Math.max(before, count));
    if (count > before) {
      LOG.warn(
          "{} now has {} partitions, and had {}. They are used within metadata.max.age.ms; a key's"
              + " records may lose their order meanwhile.",
          topic.name(),
          count,
          before);
    }
  }
}
