package dev.multitap.topics;

import dev.multitap.cluster.Cluster;
import dev.multitap.pipeline.HeaderNames;
import dev.multitap.pipeline.Translator;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** This pipeline's dead letters that have been neither redriven nor discarded. */
public final class PendingLetters {
  /** The code of a record that another program put on the dead-letter topic. */
  static final String OTHER = "OTHER";

  private final Cluster cluster;
  private final RedriveMarks marks;
  private long ofOtherPipelines;

  public PendingLetters(Cluster cluster) {
    this.cluster = cluster;
    TopicDescription letters = cluster.topics().get(cluster.config().deadLetterTopic());
    this.marks = new RedriveMarks(letters.name(), letters.topicId());
    String stored = RedriveMarks.topicFor(letters.name());
    if (cluster.topics().find(stored).isPresent()) {
      TopicScan.of(cluster, stored, TimeRange.ALL).forEach(marks::load, Progress.IGNORED);
    }
  }

  static String codeOf(ConsumerRecord<byte[], byte[]> letter) {
    return HeaderNames.rejection(letter.headers())
        .map(rejection -> rejection.code().name())
        .orElse(OTHER);
  }

  /** The pending letters that a selection picks. */
  public TopicScan scan(Selection selection) {
    return fromFloor(selection.range())
        .where(letter -> isPending(letter) && selection.matches(letter));
  }

  /** How many unsettled letters of other pipelines have been passed over so far. */
  public long ofOtherPipelines() {
    return ofOtherPipelines;
  }

  /** Every letter that may be pending, and those among them that are not. */
  TopicScan fromFloor(TimeRange range) {
    return TopicScan.of(cluster, cluster.config().deadLetterTopic(), range).notBefore(marks::floor);
  }

  RedriveMarks marks() {
    return marks;
  }

  boolean isPending(ConsumerRecord<byte[], byte[]> letter) {
    if (marks.isSettled(letter)) {
      return false;
    }
    boolean ours = Translator.isLetterOf(cluster.config(), letter);
    ofOtherPipelines += ours ? 0 : 1;
    return ours;
  }
}
