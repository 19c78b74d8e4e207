package dev.multitap.topics;

import dev.multitap.cluster.Cluster;
import dev.multitap.cluster.ClusterException;
import dev.multitap.pipeline.Config;
import dev.multitap.pipeline.Limits;
import dev.multitap.pipeline.Outcome;
import dev.multitap.pipeline.Tagger;
import dev.multitap.pipeline.Translator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;

/**
 * One pass over the pending dead letters that settles those selected. Whatever is written for a
 * letter is in one transaction with its mark, so a run that is killed loses and doubles nothing.
 */
public final class PendingPass {

  private final Cluster cluster;
  private final Selection selection;
  private final PendingReport report = new PendingReport();
  private final boolean dryRun;
  private final Progress progress;
  private final String marksTopic;

  /** A dry run says what would happen, and writes nothing. */
  public PendingPass(Cluster cluster, Selection selection, boolean dryRun, Progress progress) {
    this.cluster = cluster;
    this.selection = selection;
    this.dryRun = dryRun;
    this.progress = progress;
    this.marksTopic =
        RedriveMarks.topicFor(cluster.topics().get(cluster.config().deadLetterTopic()).name());
  }

  /** Ends the pending state of the letters. They stay on their topic. */
  public PendingReport discard() {
    return settle(
        List.of(),
        letter -> {
          report.add(letter, PendingReport.Fate.DISCARDED);
          return Optional.empty();
        });
  }

  /** Decodes the letters again. What fails again becomes a new dead letter. */
  public PendingReport redrive(Tagger tagger) {
    Config config = cluster.config();
    Sinks sinks =
        dryRun && cluster.topics().find(config.outputTopic()).isEmpty()
            ? null
            : Sinks.prepare(cluster, config.outputTopic(), config.deadLetterTopic());
    Tombstones tombstones = new Tombstones(cluster, selection);
    Translator translator = new Translator(tagger, sinks == null ? Limits.NONE : sinks.limits());
    return settle(
        List.of(config.outputTopic(), config.deadLetterTopic()),
        letter -> {
          if (tombstones.hasOneAfter(letter)) {
            // It is settled, since compaction will remove the tombstone before a later run.
            report.add(letter, PendingReport.Fate.SKIPPED);
            report.deleted++;
            return Optional.empty();
          }
          Outcome outcome = translator.redrive(letter, System.currentTimeMillis());
          report.add(letter, outcome);
          return Optional.ofNullable(sinks).map(known -> known.address(outcome));
        });
  }

  /** The action gives the record to write for a letter, to one of these destinations. */
  private PendingReport settle(
      List<String> destinations,
      Function<ConsumerRecord<byte[], byte[]>, Optional<ProducerRecord<byte[], byte[]>>> action) {
    if (dryRun) {
      cluster
          .topics()
          .find(marksTopic)
          .ifPresent(found -> cluster.topics().requireCompacted(marksTopic));
      walk(
          new PendingLetters(cluster),
          letter -> action.apply(letter).ifPresent(unwritten -> {}),
          progress);
      return report;
    }
    cluster.topics().ensureCompacted(marksTopic);
    // All runs share one transactional id. Taking it fences off any other run and aborts what that
    // left open, so the marks are read only afterwards.
    KafkaProducer<byte[], byte[]> producer =
        cluster.producer(
            Stream.concat(destinations.stream(), Stream.of(marksTopic)).toList(),
            Map.of(ProducerConfig.TRANSACTIONAL_ID_CONFIG, marksTopic));
    try (Publisher publisher = new Publisher(producer)) {
      producer.initTransactions();
      PendingLetters pending = new PendingLetters(cluster);
      walk(
          pending,
          letter -> {
            action.apply(letter).ifPresent(publisher::sendInTransaction);
            commitIfDue(publisher, pending.marks());
          },
          (done, total) -> {
            commitIfDue(publisher, pending.marks());
            progress.update(done, total);
          });
      commit(publisher, pending.marks());
      return report;
    } catch (KafkaException e) {
      throw Publisher.isFenced(e)
          ? new ClusterException(
              "Another redrive has taken over, or a discard, or this run stalled past"
                  + " transaction.timeout.ms; nothing is lost, and the next run goes on from here.",
              e)
          : e;
    }
  }

  private void walk(
      PendingLetters pending, Consumer<ConsumerRecord<byte[], byte[]>> action, Progress progress) {
    RedriveMarks marks = pending.marks();
    pending
        .fromFloor(TimeRange.ALL)
        .forEach(
            letter -> {
              if (marks.isSettled(letter)) {
                // This lets the floor rise over it.
                marks.settle(letter);
              } else if (!pending.isPending(letter)) {
                marks.leave(letter);
              } else if (selection.matches(letter)) {
                marks.settle(letter);
                action.accept(letter);
              } else {
                marks.leave(letter);
                report.add(letter, PendingReport.Fate.SKIPPED);
              }
            },
            progress);
    report.ofOtherPipelines = pending.ofOtherPipelines();
  }

  /** The marks that the records have earned go into the same transaction. */
  private static void commit(Publisher publisher, RedriveMarks marks) {
    marks.takeChanges().forEach(publisher::sendInTransaction);
    publisher.commit();
  }

  private static void commitIfDue(Publisher publisher, RedriveMarks marks) {
    if (publisher.isCommitDue()) {
      commit(publisher, marks);
    }
  }
}
