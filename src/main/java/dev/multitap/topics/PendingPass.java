package dev.multitap.topics;

import dev.multitap.cluster.Cluster;
import dev.multitap.cluster.ClusterException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/**
 * One pass over the pending dead letters that settles those selected. Whatever is written for a
 * letter is in one transaction with its mark, so a run that is killed loses and doubles nothing.
 */
final class PendingPass {

  /** Deals with one selected letter, and returns the record to write for it, if there is one. */
  @FunctionalInterface
  interface Action {
    @Nullable ProducerRecord<byte[], byte[]> apply(ConsumerRecord<byte[], byte[]> letter);
  }

  private final Cluster cluster;
  private final Selection selection;
  private final PendingReport report;
  private final String marksTopic;

  PendingPass(Cluster cluster, Selection selection, PendingReport report) {
    this.cluster = cluster;
    this.selection = selection;
    this.report = report;
    this.marksTopic =
        RedriveMarks.topicFor(cluster.topics().get(cluster.config().deadLetterTopic()).name());
  }

  /** Shows each selected letter, and writes nothing. */
  void preview(Consumer<ConsumerRecord<byte[], byte[]>> action, Progress progress) {
    if (cluster.topics().find(marksTopic).isPresent()) {
      cluster.topics().requireCompacted(marksTopic);
    }
    walk(new PendingLetters(cluster), action, progress);
  }

  /** The action may write to these destinations. */
  void run(List<String> destinations, Action action, Progress progress) {
    cluster.topics().ensureCompacted(marksTopic);
    // All runs share one transactional id. Taking it fences off any other run and aborts what that
    // left open, so the marks are read only afterwards.
    KafkaProducer<byte[], byte[]> producer =
        cluster
            .clients()
            .producer(
                Stream.concat(destinations.stream(), Stream.of(marksTopic)).toList(),
                Map.of(ProducerConfig.TRANSACTIONAL_ID_CONFIG, marksTopic));
    try (Publisher publisher = new Publisher(producer)) {
      producer.initTransactions();
      PendingLetters pending = new PendingLetters(cluster);
      Transactions transactions = new Transactions(producer, publisher);
      walk(
          pending,
          letter -> {
            Optional.ofNullable(action.apply(letter)).ifPresent(transactions::send);
            commitIfDue(transactions, pending.marks());
          },
          (done, total) -> {
            commitIfDue(transactions, pending.marks());
            progress.update(done, total);
          });
      commit(transactions, pending.marks());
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
  private static void commit(Transactions transactions, RedriveMarks marks) {
    marks.takeChanges().forEach(transactions::send);
    transactions.commit();
  }

  private static void commitIfDue(Transactions transactions, RedriveMarks marks) {
    if (transactions.isDue()) {
      commit(transactions, marks);
    }
  }
}
