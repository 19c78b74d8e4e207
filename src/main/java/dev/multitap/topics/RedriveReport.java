package dev.multitap.topics;

import dev.multitap.pipeline.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** What became, or would become, of the pending dead letters, by the code that they had. */
public final class RedriveReport {
  private static final int SAMPLES = 3;

  private final SortedMap<String, Group> groups = new TreeMap<>();

  /** A dead letter and its new outcome. */
  public record Sample(ConsumerRecord<byte[], byte[]> letter, Outcome outcome) {}

  /** The dead letters of one code. */
  public static final class Group {
    private final List<Sample> samples = new ArrayList<>();
    private long recovered;
    private long failed;
    long skipped;

    private Group() {}

    public long recovered() {
      return recovered;
    }

    public long failed() {
      return failed;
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

  RedriveReport() {}

  public SortedMap<String, Group> byCode() {
    return groups;
  }

  Group of(String code) {
    return groups.computeIfAbsent(code, absent -> new Group());
  }
}
