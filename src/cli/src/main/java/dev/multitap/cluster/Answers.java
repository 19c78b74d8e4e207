package dev.multitap.cluster;

import java.util.concurrent.CompletionException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;

/** Turns the futures of Kafka's admin client into plain calls. */
final class Answers {
  private Answers() {}

  /** Waits for an answer, and throws what Kafka threw. */
  static <T> T await(KafkaFuture<T> answer) {
    try {
      return answer.toCompletionStage().toCompletableFuture().join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof KafkaException cause ? cause : e;
    }
  }
}
