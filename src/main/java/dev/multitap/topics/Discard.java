package dev.multitap.topics;

import dev.multitap.cluster.Cluster;
import java.util.List;

/** Ends the pending state of dead letters. They stay on their topic. */
public final class Discard {
  private final PendingReport report = new PendingReport();
  private final PendingPass pass;

  public Discard(Cluster cluster, Selection selection) {
    pass = new PendingPass(cluster, selection, report);
  }

  /** Says what {@link #run} would do, and writes nothing. */
  public PendingReport preview(Progress progress) {
    pass.preview(letter -> report.add(letter, PendingReport.Fate.DISCARDED), progress);
    return report;
  }

  public PendingReport run(Progress progress) {
    pass.run(
        List.of(),
        letter -> {
          report.add(letter, PendingReport.Fate.DISCARDED);
          return null;
        },
        progress);
    return report;
  }
}
