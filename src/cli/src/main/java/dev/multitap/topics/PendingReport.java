package dev.multitap.topics;

import dev.multitap.pipeline.Outcome;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/**
 * What became, or would become, of the pending dead letters.
 *
 * @param byCode by the code that they had
 * @param ofOtherPipelines how many were left alone because they are another pipeline's
 * @param deleted how many of the skipped ones are of keys that have since been deleted
 */
public record PendingReport(SortedMap<String, Group> byCode, long ofOtherPipelines, long deleted) {
  /** What becomes of a letter. Scripts rely on these names, in lower case. */
  public enum Fate {
    RECOVERED,
    FAILED,
    DISCARDED,
    SKIPPED
  }

  /** A dead letter and its new outcome. */
  public record Sample(ConsumerRecord<byte[], byte[]> letter, Outcome outcome) {}

  /**
   * The dead letters of one code.
   *
   * @param samples the first few that were recovered, and the first that was not
   */
  public record Group(Map<Fate, Long> counts, List<Sample> samples) {}

  public Map<Fate, Long> totals() {
    Map<Fate, Long> totals = new EnumMap<>(Fate.class);
    byCode
        .values()
        .forEach(
            group -> group.counts.forEach((fate, count) -> totals.merge(fate, count, Long::sum)));
    return totals;
  }
}
