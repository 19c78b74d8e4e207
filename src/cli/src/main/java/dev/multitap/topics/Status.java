package dev.multitap.topics;

import static java.util.Objects.requireNonNullElse;

import dev.multitap.cluster.Cluster;
import dev.multitap.pipeline.Config;
import dev.multitap.pipeline.HeaderNames;
import dev.multitap.pipeline.PressConfig;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;
import org.apache.kafka.clients.admin.MemberDescription;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * How the pipeline stands.
 *
 * @param lag offsets still to commit, by partition of the input
 * @param pressLag the same for the topic of presses, if there is one
 * @param pending dead letters that await a redrive, by code
 * @param pendingBy the same by the value of the header that was asked for
 * @param ofOtherPipelines letters on the same topic that are not this pipeline's
 */
public record Status(
    List<Instance> instances,
    SortedMap<Integer, Long> lag,
    SortedMap<Integer, Long> pressLag,
    SortedMap<String, Long> pending,
    SortedMap<String, Long> pendingBy,
    long ofOtherPipelines) {
  /** A header such as a trace id would otherwise fill the heap. */
  private static final int MAX_VALUES = 1000;

  private static final int MAX_VALUE_LENGTH = 200;

  /**
   * One running service, and the partitions of the input and of the presses that its threads hold.
   */
  public record Instance(
      String id, String host, List<Integer> partitions, List<Integer> pressPartitions) {}

  public static Status of(Cluster cluster, @Nullable String header, Progress progress) {
    Config config = cluster.config();
    SortedMap<Integer, Long> lag = lagOf(cluster, config.inputTopic());
    PressConfig presses = config.presses();
    SortedMap<String, Long> byCode = new TreeMap<>();
    SortedMap<String, Long> byValue = new TreeMap<>();
    PendingLetters letters = new PendingLetters(cluster);
    letters
        .scan(Selection.ALL)
        .forEach(
            letter -> {
              byCode.merge(PendingLetters.codeOf(letter), 1L, Long::sum);
              if (header != null) {
                String value =
                    StringUtils.abbreviate(
                        requireNonNullElse(
                            HeaderNames.lastText(letter.headers(), header), "(none)"),
                        MAX_VALUE_LENGTH);
                byValue.merge(
                    byValue.size() < MAX_VALUES || byValue.containsKey(value) ? value : "(others)",
                    1L,
                    Long::sum);
              }
            },
            progress);
    return new Status(
        instances(cluster.group().members(), config.inputTopic()),
        lag,
        presses == null ? new TreeMap<>() : lagOf(cluster, presses.topic()),
        byCode,
        byValue,
        letters.ofOtherPipelines());
  }

  private static SortedMap<Integer, Long> lagOf(Cluster cluster, String topic) {
    SortedMap<Integer, Long> lag = new TreeMap<>();
    cluster
        .group()
        .positions(topic)
        .forEach((partition, position) -> lag.put(partition, position.lag()));
    return lag;
  }

  /**
   * Instances that share a {@code client.id} have threads of the same names. So the second thread
   * of a name on a host belongs to a second instance there.
   */
  private static List<Instance> instances(List<MemberDescription> threads, String inputTopic) {
    Map<String, Integer> namesakes = new HashMap<>();
    Map<String, Instance> instances = new TreeMap<>();
    for (MemberDescription thread : threads) {
      String id = thread.clientId().replaceFirst("-StreamThread-.*", "");
      String host = thread.host().replaceFirst("^/", "");
      int copy = namesakes.merge(thread.clientId() + " " + host, 1, Integer::sum);
      Instance instance =
          instances.computeIfAbsent(
              id + " " + host + " " + copy,
              absent -> new Instance(id, host, new ArrayList<>(), new ArrayList<>()));
      for (TopicPartition partition : thread.assignment().topicPartitions()) {
        List<Integer> held =
            partition.topic().equals(inputTopic) ? instance.partitions : instance.pressPartitions;
        held.add(partition.partition());
        Collections.sort(held);
      }
    }
    return List.copyOf(instances.values());
  }
}
