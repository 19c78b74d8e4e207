package dev.multitap.topics;

import dev.multitap.pipeline.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** What became, or would become, of the pending dead letters, by the code that they had. */
public final class SettlementReport {
  private static final int SAMPLES = 3;

  private final SortedMap<String, Group> groups = new TreeMap<>();
  long ofOtherPipelines;

  /** A dead letter and its new outcome. */
  public record Sample(ConsumerRecord<byte[], byte[]> letter, Outcome outcome) {}

  /** The dead letters of one code. */
  public static final class Group {
    private final List<Sample> samples = new ArrayList<>();
    private long recovered;
    private long failed;
    long skipped;
    long discarded;

    private Group() {}

    public long recovered() {
      return recovered;
    }

    public long failed() {
      return failed;
    }

    public long discarded() {
      return discarded;
    }

    public long skipped() {
      return skipped;
    }

    /** The first few that were recovered, and the first that was not. */
    public List<Sample> samples() {
      return samples;
    }

    void add(ConsumerRecord<byte[], byte[]> letter, Outcome outcome) {
      if (outcome instanceof Outcome.Output ? recovered++ < SAMPLES : failed++ == 0) {
        samples.add(new Sample(letter, outcome));
      }
    }
  }

  SettlementReport() {}

  public SortedMap<String, Group> byCode() {
    return groups;
  }

  public long sum(ToLongFunction<Group> count) {
    return groups.values().stream().mapToLong(count).sum();
  }

  /** How many letters were left alone because they are another pipeline's. */
  public long ofOtherPipelines() {
    return ofOtherPipelines;
  }

  Group of(ConsumerRecord<byte[], byte[]> letter) {
    return groups.computeIfAbsent(PendingLetters.codeOf(letter), absent -> new Group());
  }
}
