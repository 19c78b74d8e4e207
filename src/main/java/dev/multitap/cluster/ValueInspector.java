package dev.multitap.cluster;

import org.apache.kafka.common.header.Headers;

/** Looks at each value while it is polled, to say how much work it will be. By default, none. */
public interface ValueInspector {
  ValueInspector NONE = new ValueInspector() {};

  /** How many bytes of a value a language model will have to read. */
  default int inferredBytes(String topic, Headers headers, byte[] value) {
    return 0;
  }

  /**
   * Fetches what the value needs, and returns whether that took a request. If it throws, the poll
   * ends before this record, and the next poll starts with it.
   */
  default boolean prepare(String topic, Headers headers, byte[] value) {
    return false;
  }
}
