package dev.multitap.topics;

import dev.multitap.cluster.Cluster;
import java.util.List;

/** Ends the pending state of dead letters. They stay on their topic. */
public final class Discard {
  private final SettlementReport report = new SettlementReport();
  private final Settlement settlement;

  public Discard(Cluster cluster, Selection selection) {
    settlement = new Settlement(cluster, selection, report);
  }

  /** Says what {@link #run} would do, and writes nothing. */
  public SettlementReport preview(Progress progress) {
    settlement.preview(letter -> report.of(letter).discarded++, progress);
    return report;
  }

  public SettlementReport run(Progress progress) {
    settlement.run(
        List.of(),
        letter -> {
          report.of(letter).discarded++;
          return null;
        },
        progress);
    return report;
  }
}
