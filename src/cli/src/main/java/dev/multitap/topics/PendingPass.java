package dev.multitap.topics;

import dev.multitap.cluster.Cluster;
import dev.multitap.cluster.ClusterException;
import dev.multitap.pipeline.Config;
import dev.multitap.pipeline.Limits;
import dev.multitap.pipeline.Outcome;
import dev.multitap.pipeline.Tagger;
import dev.multitap.pipeline.Translator;
import dev.multitap.topics.PendingReport.Fate;
import dev.multitap.topics.PendingReport.Group;
import dev.multitap.topics.PendingReport.Sample;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;

/**
 * One pass over the pending dead letters that settles those selected. Whatever is written for a
 * letter is in one transaction with its mark, so a run that is killed loses and doubles nothing.
 */
public final class PendingPass {
  private static final int SAMPLES = 3;

  private final Cluster cluster;
  private final Selection selection;
  private final boolean dryRun;
  private final Progress progress;
  private final String marksTopic;
  private final SortedMap<String, Group> byCode = new TreeMap<>();
  private long deleted;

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
          count(letter, Fate.DISCARDED);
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
            count(letter, Fate.SKIPPED);
            deleted++;
            return Optional.empty();
          }
          Outcome outcome = translator.redrive(letter, System.currentTimeMillis());
          boolean recovered = outcome instanceof Outcome.Output;
          if (count(letter, recovered ? Fate.RECOVERED : Fate.FAILED)
              <= (recovered ? SAMPLES : 1)) {
            groupOf(letter).samples().add(new Sample(letter, outcome));
          }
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
      return walk(
          new PendingLetters(cluster),
          letter -> action.apply(letter).ifPresent(unwritten -> {}),
          progress);
    }
    cluster.topics().ensureCompacted(marksTopic);
    // All runs share one transactional id. Taking it fences off any other run and aborts what that
    // left open, so the marks are read only afterwards.
    List<String> topics = Stream.concat(destinations.stream(), Stream.of(marksTopic)).toList();
    try (Publisher publisher =
        new Publisher(
            cluster, topics, Map.of(ProducerConfig.TRANSACTIONAL_ID_CONFIG, marksTopic))) {
      publisher.takeOver();
      PendingLetters pending = new PendingLetters(cluster);
      PendingReport report =
          walk(
              pending,
              letter -> {
                action.apply(letter).ifPresent(publisher::send);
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

  private PendingReport walk(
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
                count(letter, Fate.SKIPPED);
              }
            },
            progress);
    return new PendingReport(byCode, pending.ofOtherPipelines(), deleted);
  }

  /** Returns how many letters of its code have now had this fate. */
  private long count(ConsumerRecord<byte[], byte[]> letter, Fate fate) {
    return groupOf(letter).counts().merge(fate, 1L, Long::sum);
  }

  private Group groupOf(ConsumerRecord<byte[], byte[]> letter) {
    return byCode.computeIfAbsent(
        PendingLetters.codeOf(letter),
        absent -> new Group(new EnumMap<>(Fate.class), new ArrayList<>()));
  }

  /** The marks that the records have earned go into the same transaction. */
  private static void commit(Publisher publisher, RedriveMarks marks) {
    marks.takeChanges().forEach(publisher::send);
    publisher.commit();
  }

  private static void commitIfDue(Publisher publisher, RedriveMarks marks) {
    if (publisher.isCommitDue()) {
      commit(publisher, marks);
    }
  }
}
