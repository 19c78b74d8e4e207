package dev.multitap.service;

import dev.multitap.cluster.BoundedConsumer;
import dev.multitap.pipeline.Tagger;
import java.util.Map;

/** The consumer of the input, whose polls hold a bounded amount of inference. */
final class PacedConsumer extends BoundedConsumer {
  PacedConsumer(Map<String, Object> config, Tagger tagger) {
    super(config, tagger::inferredBytes);
  }
}
