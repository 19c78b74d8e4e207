package dev.multitap.pipeline;

import java.util.Optional;
import java.util.Set;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.streams.processor.StreamPartitioner;

/** A partitioner never sees the source partition, so each outcome carries its own. */
final class OutcomePartitioner implements StreamPartitioner<byte[], Outcome> {
  @Override
  public Optional<Set<Integer>> partitions(
      String topic, byte[] key, Outcome outcome, Headers headers, int partitions) {
    return Optional.ofNullable(outcome.partition(partitions)).map(Set::of);
  }

  @Override
  @SuppressWarnings("removal") // Kafka 4.4 calls the other, but still demands this one.
  public Optional<Set<Integer>> partitions(
      String topic, byte[] key, Outcome outcome, int partitions) {
    return partitions(topic, key, outcome, outcome.headers(), partitions);
  }
}
