package dev.multitap.topics;

import dev.multitap.pipeline.Outcome;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** What became, or would become, of the pending dead letters, by the code that they had. */
public final class PendingReport {
  private static final int SAMPLES = 3;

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

  private final SortedMap<String, Group> groups = new TreeMap<>();
  private final Map<Fate, Long> totals = new EnumMap<>(Fate.class);
  long ofOtherPipelines;
  long deleted;

  PendingReport() {}

  public SortedMap<String, Group> byCode() {
    return groups;
  }

  public Map<Fate, Long> totals() {
    return totals;
  }

  /** How many letters were left alone because they are another pipeline's. */
  public long ofOtherPipelines() {
    return ofOtherPipelines;
  }

  /** How many of the skipped letters are of keys that have since been deleted. */
  public long deleted() {
    return deleted;
  }

  void add(ConsumerRecord<byte[], byte[]> letter, Outcome outcome) {
    boolean recovered = outcome instanceof Outcome.Output;
    if (add(letter, recovered ? Fate.RECOVERED : Fate.FAILED) <= (recovered ? SAMPLES : 1)) {
      groupOf(letter).samples.add(new Sample(letter, outcome));
    }
  }

  /** Returns how many letters of its code have now had this fate. */
  long add(ConsumerRecord<byte[], byte[]> letter, Fate fate) {
    totals.merge(fate, 1L, Long::sum);
    return groupOf(letter).counts.merge(fate, 1L, Long::sum);
  }

  private Group groupOf(ConsumerRecord<byte[], byte[]> letter) {
    return groups.computeIfAbsent(
        PendingLetters.codeOf(letter),
        absent -> new Group(new EnumMap<>(Fate.class), new ArrayList<>()));
  }
}
