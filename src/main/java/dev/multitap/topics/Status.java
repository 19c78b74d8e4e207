package dev.multitap.topics;

import dev.multitap.cluster.Cluster;
import dev.multitap.pipeline.HeaderNames;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.MemberDescription;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;

/**
 * How the pipeline stands.
 *
 * @param lag offsets still to commit, by partition of the input
 * @param pending dead letters that await a redrive, by code
 */
public record Status(
    List<Instance> instances, SortedMap<Integer, Long> lag, SortedMap<String, Long> pending) {
  /** One running service, and the partitions that its threads hold. */
  public record Instance(String id, String host, List<Integer> partitions) {}

  public static Status of(Cluster cluster, Progress progress) {
    SortedMap<Integer, Long> lag = cluster.group().lag();
    SortedMap<String, Long> pending = new TreeMap<>();
    Scan.ofPending(cluster, TimeRange.ALL)
        .forEach(letter -> pending.merge(codeOf(letter), 1L, Long::sum), progress);
    List<Instance> instances = new ArrayList<>();
    cluster.group().members().stream()
        .collect(
            Collectors.groupingBy(
                thread -> thread.clientId().replaceFirst("-StreamThread-.*", ""),
                TreeMap::new,
                Collectors.toList()))
        .forEach(
            (id, threads) ->
                instances.add(
                    new Instance(
                        id, threads.get(0).host().replaceFirst("^/", ""), partitions(threads))));
    return new Status(instances, lag, pending);
  }

  /** OTHER stands for records that another program put on the dead-letter topic. */
  static String codeOf(ConsumerRecord<byte[], byte[]> letter) {
    return HeaderNames.rejection(letter.headers())
        .map(rejection -> rejection.code().name())
        .orElse("OTHER");
  }

  private static List<Integer> partitions(List<MemberDescription> threads) {
    return threads.stream()
        .flatMap(thread -> thread.assignment().topicPartitions().stream())
        .map(TopicPartition::partition)
        .sorted()
        .toList();
  }
}
