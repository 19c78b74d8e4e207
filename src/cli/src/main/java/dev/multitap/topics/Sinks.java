package dev.multitap.topics;

import dev.multitap.cluster.Cluster;
import dev.multitap.cluster.SinkChecks;
import dev.multitap.pipeline.Limits;
import dev.multitap.pipeline.Outcome;
import java.util.List;
import org.apache.kafka.clients.producer.ProducerRecord;

/** An output topic and its dead-letter topic, as replay and redrive write to them. */
record Sinks(
    String output,
    int outputPartitions,
    String deadLetters,
    int deadLetterPartitions,
    Limits limits) {
  /** Creates the topics that are missing. */
  static Sinks prepare(Cluster cluster, String output, String deadLetters) {
    return new Sinks(
        output,
        cluster.topics().ensure(output),
        deadLetters,
        cluster.topics().ensure(deadLetters),
        SinkChecks.limits(cluster, output, deadLetters));
  }

  List<String> topics() {
    return List.of(output, deadLetters);
  }

  ProducerRecord<byte[], byte[]> address(Outcome outcome) {
    boolean decoded = outcome instanceof Outcome.Output;
    return new ProducerRecord<>(
        decoded ? output : deadLetters,
        outcome.partition(decoded ? outputPartitions : deadLetterPartitions),
        outcome.timestamp(),
        outcome.key(),
        outcome.value(),
        outcome.headers());
  }
}
