package dev.multitap.topics;

import dev.multitap.cluster.Cluster;
import dev.multitap.cluster.ClusterException;
import dev.multitap.cluster.SinkChecks;
import dev.multitap.keypad.Dialect;
import dev.multitap.keypad.ErrorCode;
import dev.multitap.pipeline.Limits;
import dev.multitap.pipeline.Outcome;
import dev.multitap.pipeline.Settings;
import dev.multitap.pipeline.Tagger;
import dev.multitap.pipeline.Translator;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InvalidProducerEpochException;
import org.apache.kafka.common.errors.ProducerFencedException;
import org.jspecify.annotations.Nullable;

/**
 * Decodes the pending dead letters again. Each one's new record and the mark that it is done are
 * written in one transaction, so a run that is killed neither loses nor doubles any.
 */
public final class Redrive {
  private static final long TRANSACTION_MILLIS = 250;

  private final Cluster cluster;
  private final @Nullable ErrorCode code;
  private final @Nullable Dialect dialect;
  private final RedriveReport report = new RedriveReport();

  /** A code, if given, picks the dead letters to try. A dialect overrides their header. */
  public Redrive(Cluster cluster, @Nullable ErrorCode code, @Nullable Dialect dialect) {
    this.cluster = cluster;
    this.code = code;
    this.dialect = dialect;
  }

  /** Says what {@link #run} would do, and writes nothing. */
  public RedriveReport preview(Progress progress) {
    Settings settings = cluster.settings();
    Scan pending = Scan.ofPending(cluster, TimeRange.ALL);
    Limits limits =
        cluster.topics().find(settings.outputTopic()).isEmpty()
            ? Limits.NONE
            : SinkChecks.limits(cluster, settings.outputTopic(), settings.deadLetterTopic());
    Translator translator = new Translator(new Tagger(settings), limits);
    pending.forEach(letter -> retry(translator, letter), progress);
    return report;
  }

  public RedriveReport run(Progress progress) {
    Settings settings = cluster.settings();
    RedriveMarks marks = new RedriveMarks(cluster.topics().get(settings.deadLetterTopic()));
    cluster.topics().ensure(marks.newTopic());
    Sinks sinks = Sinks.prepare(cluster, settings.outputTopic(), settings.deadLetterTopic());
    Translator translator = new Translator(new Tagger(settings), sinks.limits());
    // All runs share one transactional id. Taking it fences off any other run and aborts what that
    // left open, so the marks are read only afterwards.
    KafkaProducer<byte[], byte[]> producer =
        cluster
            .clients()
            .producer(
                sinks.topics(), Map.of(ProducerConfig.TRANSACTIONAL_ID_CONFIG, marks.topic()));
    try (Publisher publisher = new Publisher(producer)) {
      producer.initTransactions();
      Transactions transactions = new Transactions(producer, publisher, marks);
      Scan.ofPending(cluster, TimeRange.ALL)
          .forEach(
              letter -> transactions.add(letter, sinks.address(retry(translator, letter))),
              progress);
      transactions.commit();
      return report;
    } catch (KafkaException e) {
      throw isFenced(e)
          ? new ClusterException(
              "Another redrive has taken over, or this one stalled past transaction.timeout.ms;"
                  + " nothing is lost, and the next run goes on from here.",
              e)
          : e;
    }
  }

  private Outcome retry(Translator translator, ConsumerRecord<byte[], byte[]> letter) {
    long now = System.currentTimeMillis();
    String letterCode = Status.codeOf(letter);
    if (code != null && !code.name().equals(letterCode)) {
      report.of(letterCode).skipped++;
      return translator.skip(letter, now);
    }
    Outcome outcome = translator.redrive(letter, dialect, now);
    report.of(letterCode).add(letter, outcome);
    return outcome;
  }

  private static boolean isFenced(@Nullable Throwable error) {
    return error != null
        && (error instanceof ProducerFencedException
            || error instanceof InvalidProducerEpochException
            || isFenced(error.getCause()));
  }

  /** Gathers records into short transactions, each with the marks that it earns. */
  private static final class Transactions {
    private final KafkaProducer<byte[], byte[]> producer;
    private final Publisher publisher;
    private final RedriveMarks marks;
    private final Map<Integer, Long> nextOffsets = new HashMap<>();
    private long deadline;

    Transactions(KafkaProducer<byte[], byte[]> producer, Publisher publisher, RedriveMarks marks) {
      this.producer = producer;
      this.publisher = publisher;
      this.marks = marks;
    }

    void add(ConsumerRecord<byte[], byte[]> letter, ProducerRecord<byte[], byte[]> result) {
      if (nextOffsets.isEmpty()) {
        producer.beginTransaction();
        deadline = result.timestamp() + TRANSACTION_MILLIS;
      }
      publisher.send(result);
      nextOffsets.put(letter.partition(), letter.offset() + 1);
      if (result.timestamp() >= deadline) {
        commit();
      }
    }

    void commit() {
      if (!nextOffsets.isEmpty()) {
        nextOffsets.forEach((partition, next) -> publisher.send(marks.mark(partition, next)));
        publisher.flush();
        producer.commitTransaction();
        nextOffsets.clear();
      }
    }
  }
}
