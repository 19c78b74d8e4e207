package dev.multitap.cluster;

import static dev.multitap.cluster.Answers.await;

import dev.multitap.pipeline.InternalSettings;
import dev.multitap.pipeline.Settings;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.MemberDescription;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.GroupIdNotFoundException;

/** The consumer group of the service: who is in it, and how far it has read. */
public final class ServiceGroup {
  private final Admin admin;
  private final Topics topics;
  private final String id;
  private final String inputTopic;

  ServiceGroup(Admin admin, Topics topics, Settings settings) {
    this.admin = admin;
    this.topics = topics;
    this.id = new InternalSettings(settings).applicationId();
    this.inputTopic = settings.inputTopic();
  }

  /** By how many offsets the service is behind in each partition of the input. */
  public SortedMap<Integer, Long> lag() {
    TopicDescription input = topics.get(inputTopic);
    Map<TopicPartition, OffsetAndMetadata> committed =
        await(admin.listConsumerGroupOffsets(id).partitionsToOffsetAndMetadata());
    Map<TopicPartition, Long> starts = topics.offsets(input, OffsetSpec.earliest());
    SortedMap<Integer, Long> lag = new TreeMap<>();
    topics
        .offsets(input, OffsetSpec.latest())
        .forEach(
            (partition, end) -> {
              OffsetAndMetadata done = committed.get(partition);
              long next =
                  Math.max(starts.getOrDefault(partition, 0L), done == null ? 0 : done.offset());
              lag.put(partition.partition(), Math.max(0, end - next));
            });
    return lag;
  }

  /** The service's stream threads, on all instances. */
  public List<MemberDescription> members() {
    try {
      return await(admin.describeConsumerGroups(List.of(id)).all()).values().stream()
          .flatMap(group -> group.members().stream())
          .toList();
    } catch (GroupIdNotFoundException e) {
      return List.of();
    }
  }
}
