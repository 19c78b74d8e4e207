package dev.multitap.service;

import dev.multitap.cluster.ClusterException;
import dev.multitap.cluster.Topics;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.admin.TopicDescription;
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
  private final Map<String, TopicDescription> known = new LinkedHashMap<>();
  private final Map<String, Integer> misses = new HashMap<>();

  TopicGuard(Topics topics, List<String> names) {
    this.topics = topics;
    names.forEach(name -> known.put(name, topics.describeOnceKnown(name)));
  }

  /** Throws once a topic is no longer the one that the service started with. */
  void look() {
    known.forEach(
        (name, before) -> {
          Optional<TopicDescription> now = topics.find(name);
          if (now.isPresent() && now.get().topicId().equals(before.topicId())) {
            notePartitions(now.get(), before);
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

  private void notePartitions(TopicDescription now, TopicDescription before) {
    if (now.partitions().size() > before.partitions().size()) {
      known.replace(now.name(), now);
      LOG.warn(
          "{} now has {} partitions, and had {}. They are used within metadata.max.age.ms; a key's"
              + " records may lose their order meanwhile.",
          now.name(),
          now.partitions().size(),
          before.partitions().size());
    }
  }
}
