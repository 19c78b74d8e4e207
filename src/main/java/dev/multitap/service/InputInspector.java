package dev.multitap.service;

import dev.multitap.cluster.ValueInspector;
import dev.multitap.envelope.Format;
import dev.multitap.pipeline.Config;
import dev.multitap.pipeline.LastHeaders;
import dev.multitap.pipeline.PressConfig;
import dev.multitap.pipeline.Tagger;
import org.apache.kafka.common.header.Headers;

/**
 * Fetches each value's schemas while it is polled. So a wait for the registry falls between
 * records, where Kafka Streams goes on committing, stays in its group and can be stopped.
 */
record InputInspector(Config config, Tagger tagger) implements ValueInspector {
  @Override
  public int inferredBytes(String topic, Headers headers, byte[] value) {
    return topic.equals(config.inputTopic()) ? tagger.inferredBytes(headers, value) : 0;
  }

  @Override
  public boolean prepare(String topic, Headers headers, byte[] value) {
    PressConfig presses = config.presses();
    Format format =
        presses != null && topic.equals(presses.topic()) ? presses.format() : config.format();
    return format.prepare(value, new LastHeaders(headers));
  }
}
