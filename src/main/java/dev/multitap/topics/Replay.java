package dev.multitap.topics;

import dev.multitap.cluster.Cluster;
import dev.multitap.keypad.Dialect;
import dev.multitap.pipeline.Limits;
import dev.multitap.pipeline.Outcome;
import dev.multitap.pipeline.SettingsException;
import dev.multitap.pipeline.Tagger;
import dev.multitap.pipeline.Translator;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Decodes a time range of the input topic again, with today's dialects. */
public final class Replay {
  private static final Logger LOG = LoggerFactory.getLogger(Replay.class);

  private final Cluster cluster;
  private final Scan scan;
  private final @Nullable Dialect dialect;
  private long decoded;
  private long rejected;

  /** A dialect, if given, overrides each record's header. */
  public Replay(Cluster cluster, TimeRange range, @Nullable Dialect dialect) {
    this.cluster = cluster;
    this.scan = Scan.of(cluster, cluster.settings().inputTopic(), range);
    this.dialect = dialect;
    warnOfDeletedStart();
  }

  /** Hands over each input record with its outcome, and writes nothing. */
  public void forEach(
      BiConsumer<ConsumerRecord<byte[], byte[]>, Outcome> action, Progress progress) {
    run(Limits.NONE, action, progress);
  }

  /** Writes to a topic, and the dead letters to the same name with {@code -dlq}. */
  public void writeTo(String topic, Progress progress) {
    String input = cluster.settings().inputTopic();
    if (input.equals(topic) || input.equals(topic + "-dlq")) {
      throw new SettingsException(
          "Replay would write to " + input + ", which it reads; choose another --to-topic.");
    }
    String live = cluster.settings().deadLetterTopic();
    if (List.of(topic, topic + "-dlq").contains(live)
        || topic.equals(RedriveMarks.topicFor(live))) {
      throw new SettingsException(
          "Replay would write among the live dead letters of "
              + live
              + ", which a redrive would then double; choose another --to-topic.");
    }
    if (topic.equals(cluster.settings().outputTopic())) {
      LOG.warn("{} is the live output, whose consumers will see these texts a second time.", topic);
    }
    Sinks sinks = Sinks.prepare(cluster, topic, topic + "-dlq");
    try (Publisher publisher =
        new Publisher(cluster.clients().producer(sinks.topics(), Map.of()))) {
      run(sinks.limits(), (record, outcome) -> publisher.send(sinks.address(outcome)), progress);
      publisher.flush();
    }
  }

  public long decoded() {
    return decoded;
  }

  public long rejected() {
    return rejected;
  }

  private void run(
      Limits limits,
      BiConsumer<ConsumerRecord<byte[], byte[]>, Outcome> action,
      Progress progress) {
    Translator translator = new Translator(new Tagger(cluster.settings()), limits);
    scan.forEach(
        record -> {
          Outcome outcome = translator.replay(record, dialect, System.currentTimeMillis());
          action.accept(record, outcome);
          if (outcome instanceof Outcome.Output) {
            decoded++;
          } else {
            rejected++;
          }
        },
        progress);
  }

  /**
   * Records may be missing wherever the range reaches the first one kept, and that is not the
   * first.
   */
  private void warnOfDeletedStart() {
    List<Integer> shortened = new ArrayList<>();
    cluster
        .topics()
        .offsets(cluster.topics().get(cluster.settings().inputTopic()), OffsetSpec.earliest())
        .forEach(
            (partition, earliest) -> {
              if (earliest > 0 && scan.start(partition) <= earliest) {
                shortened.add(partition.partition());
              }
            });
    if (!shortened.isEmpty()) {
      LOG.warn(
          "Retention has deleted the start of partitions {} of {}, so the range may be incomplete.",
          shortened,
          cluster.settings().inputTopic());
    }
  }
}
