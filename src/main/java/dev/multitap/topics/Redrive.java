package dev.multitap.topics;

import dev.multitap.cluster.Cluster;
import dev.multitap.cluster.SinkChecks;
import dev.multitap.envelope.DialectChoice;
import dev.multitap.pipeline.Config;
import dev.multitap.pipeline.Limits;
import dev.multitap.pipeline.Outcome;
import dev.multitap.pipeline.Tagger;
import dev.multitap.pipeline.Translator;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Decodes pending dead letters again. What fails again becomes a new dead letter. */
public final class Redrive {
  private final Cluster cluster;
  private final Tagger tagger;
  private final PendingReport report = new PendingReport();
  private final PendingPass pass;

  public Redrive(Cluster cluster, Selection selection, DialectChoice dialects) {
    this.cluster = cluster;
    this.tagger = new Tagger(cluster.config(), dialects);
    this.pass = new PendingPass(cluster, selection, report);
  }

  /** Says what {@link #run} would do, and writes nothing. */
  public PendingReport preview(Progress progress) {
    Config config = cluster.config();
    Limits limits =
        cluster.topics().find(config.outputTopic()).isEmpty()
            ? Limits.NONE
            : SinkChecks.limits(cluster, config.outputTopic(), config.deadLetterTopic());
    Translator translator = new Translator(tagger, limits);
    pass.preview(letter -> retry(translator, letter), progress);
    return report;
  }

  public PendingReport run(Progress progress) {
    Config config = cluster.config();
    Sinks sinks = Sinks.prepare(cluster, config.outputTopic(), config.deadLetterTopic());
    Translator translator = new Translator(tagger, sinks.limits());
    pass.run(sinks.topics(), letter -> sinks.address(retry(translator, letter)), progress);
    return report;
  }

  private Outcome retry(Translator translator, ConsumerRecord<byte[], byte[]> letter) {
    Outcome outcome = translator.redrive(letter, System.currentTimeMillis());
    report.add(letter, outcome);
    return outcome;
  }
}
