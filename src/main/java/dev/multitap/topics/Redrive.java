package dev.multitap.topics;

import dev.multitap.cluster.Cluster;
import dev.multitap.cluster.SinkChecks;
import dev.multitap.keypad.Dialect;
import dev.multitap.pipeline.Limits;
import dev.multitap.pipeline.Outcome;
import dev.multitap.pipeline.Settings;
import dev.multitap.pipeline.Tagger;
import dev.multitap.pipeline.Translator;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** Decodes pending dead letters again. What fails again becomes a new dead letter. */
public final class Redrive {
  private final Cluster cluster;
  private final @Nullable Dialect dialect;
  private final PendingReport report = new PendingReport();
  private final PendingPass pass;

  /** A dialect, if given, overrides the one that each letter names. */
  public Redrive(Cluster cluster, Selection selection, @Nullable Dialect dialect) {
    this.cluster = cluster;
    this.dialect = dialect;
    this.pass = new PendingPass(cluster, selection, report);
  }

  /** Says what {@link #run} would do, and writes nothing. */
  public PendingReport preview(Progress progress) {
    Settings settings = cluster.settings();
    Limits limits =
        cluster.topics().find(settings.outputTopic()).isEmpty()
            ? Limits.NONE
            : SinkChecks.limits(cluster, settings.outputTopic(), settings.deadLetterTopic());
    Translator translator = new Translator(new Tagger(settings), limits);
    pass.preview(letter -> retry(translator, letter), progress);
    return report;
  }

  public PendingReport run(Progress progress) {
    Settings settings = cluster.settings();
    Sinks sinks = Sinks.prepare(cluster, settings.outputTopic(), settings.deadLetterTopic());
    Translator translator = new Translator(new Tagger(settings), sinks.limits());
    pass.run(sinks.topics(), letter -> sinks.address(retry(translator, letter)), progress);
    return report;
  }

  private Outcome retry(Translator translator, ConsumerRecord<byte[], byte[]> letter) {
    Outcome outcome = translator.redrive(letter, dialect, System.currentTimeMillis());
    report.add(letter, outcome);
    return outcome;
  }
}
