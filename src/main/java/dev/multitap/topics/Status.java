package dev.multitap.topics;

import static java.util.Objects.requireNonNullElse;

import dev.multitap.cluster.Cluster;
import dev.multitap.pipeline.HeaderNames;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;
import org.apache.kafka.clients.admin.MemberDescription;
import org.jspecify.annotations.Nullable;

/**
 * How the pipeline stands.
 *
 * @param lag offsets still to commit, by partition of the input
 * @param pending dead letters that await a redrive, by code
 * @param pendingBy the same by the value of the header that was asked for
 * @param ofOtherPipelines letters on the same topic that are not this pipeline's
 */
public record Status(
    List<Instance> instances,
    SortedMap<Integer, Long> lag,
    SortedMap<String, Long> pending,
    SortedMap<String, Long> pendingBy,
    long ofOtherPipelines) {
  /** A header such as a trace id would otherwise fill the heap. */
  private static final int MAX_VALUES = 1000;

  private static final int MAX_VALUE_LENGTH = 200;

  /** One running service, and the partitions that its threads hold. */
  public record Instance(String id, String host, List<Integer> partitions) {}

  public static Status of(Cluster cluster, @Nullable String header, Progress progress) {
    SortedMap<Integer, Long> lag = new TreeMap<>();
    cluster
        .group()
        .positions()
        .forEach((partition, position) -> lag.put(partition, position.lag()));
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
        instances(cluster.group().members()), lag, byCode, byValue, letters.ofOtherPipelines());
  }

  /**
   * Instances that share a {@code client.id} have threads of the same names. So the second thread
   * of a name on a host belongs to a second instance there.
   */
  private static List<Instance> instances(List<MemberDescription> threads) {
    Map<String, Integer> namesakes = new HashMap<>();
    Map<String, Instance> instances = new TreeMap<>();
    for (MemberDescription thread : threads) {
      String id = thread.clientId().replaceFirst("-StreamThread-.*", "");
      String host = thread.host().replaceFirst("^/", "");
      int copy = namesakes.merge(thread.clientId() + " " + host, 1, Integer::sum);
      List<Integer> partitions =
          instances
              .computeIfAbsent(
                  id + " " + host + " " + copy, absent -> new Instance(id, host, new ArrayList<>()))
              .partitions();
      thread
          .assignment()
          .topicPartitions()
          .forEach(partition -> partitions.add(partition.partition()));
      Collections.sort(partitions);
    }
    return List.copyOf(instances.values());
  }
}
