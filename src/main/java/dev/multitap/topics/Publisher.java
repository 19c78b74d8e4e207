package dev.multitap.topics;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/** A producer that counts what the broker has taken, and stops at the first record it has not. */
final class Publisher implements AutoCloseable {
  private final KafkaProducer<byte[], byte[]> producer;
  private final LongAdder written = new LongAdder();
  private final AtomicReference<@Nullable Exception> failure = new AtomicReference<>();
  private final Callback onAnswer =
      (metadata, error) -> {
        if (error == null) {
          written.increment();
        } else {
          failure.compareAndSet(null, error);
        }
      };

  Publisher(KafkaProducer<byte[], byte[]> producer) {
    this.producer = producer;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The callback hears the answer.
  void send(ProducerRecord<byte[], byte[]> record) {
    if (failure.get() != null) {
      flush();
    }
    producer.send(record, onAnswer);
  }

  /** Waits until every record has been answered, and throws if one was refused. */
  void flush() {
    producer.flush();
    Exception error = failure.get();
    if (error != null) {
      throw new KafkaException(error);
    }
  }

  long written() {
    return written.sum();
  }

  @Override
  public void close() {
    producer.close(Duration.ofSeconds(5));
  }
}
