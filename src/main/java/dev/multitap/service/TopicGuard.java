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

/**
 * Notices a topic that was deleted, or deleted and made again. The producer would wait for it for
 * ever, because it may not give up on a commit.
 */
final class TopicGuard {
  /** A broker may learn of a topic a little after the others, so one miss proves nothing. */
  private static final int MISSES_TO_BELIEVE = 3;

  private final Topics topics;
  private final Map<String, Uuid> ids = new LinkedHashMap<>();
  private final Map<String, Integer> misses = new HashMap<>();

  TopicGuard(Topics topics, List<String> names) {
    this.topics = topics;
    names.forEach(name -> ids.put(name, topics.idOf(name)));
  }

  /** Throws once a topic is no longer the one that the service started with. */
  void look() {
    ids.forEach(
        (name, id) -> {
          Optional<Uuid> now = topics.find(name).map(TopicDescription::topicId);
          if (now.isPresent() && now.get().equals(id)) {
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
}
