package dev.multitap.pipeline;

import org.apache.kafka.streams.Topology;

/** The pipeline: read key sequences, tag their dialect, decode, and write text or a dead letter. */
public final class MultitapTopology {

  private MultitapTopology() {}

  /**
   * Adds the pipeline to a topology, new or your own, and returns that topology. It needs no
   * default serdes and no state store. The topics must exist, and take records of the settings'
   * {@code max.request.size}. Start from {@link Settings#kafka()} to run it exactly-once.
   */
  public static Topology addTo(Topology topology, Settings settings) {
    return Nodes.addTo(
        topology, settings, new Tagger(settings), Limits.ofProducer(settings), outcome -> {});
  }
}
