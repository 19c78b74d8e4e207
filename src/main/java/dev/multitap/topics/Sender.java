package dev.multitap.topics;

import dev.multitap.cluster.Cluster;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/** Writes records to the input topic, in order. */
public final class Sender implements AutoCloseable {
  /**
   * Above the producer's default, so that what was compressed into a topic can be copied out of it.
   */
  public static final int MAX_RECORD_BYTES = 8 << 20;

  private final String topic;
  private final int partitions;
  private final Publisher publisher;

  /** Creates the input topic if it is missing. */
  public Sender(Cluster cluster) {
    topic = cluster.settings().inputTopic();
    partitions = cluster.topics().ensureInput(topic);
    publisher =
        new Publisher(
            cluster
                .clients()
                .producer(
                    List.of(topic),
                    Map.of(
                        ProducerConfig.MAX_REQUEST_SIZE_CONFIG,
                        Integer.toString(MAX_RECORD_BYTES))));
  }

  /**
   * Stamps a record now, because an old time would have retention delete it. Records with no key
   * stay in order among those of the same {@code lane}.
   */
  public void send(byte @Nullable [] key, byte @Nullable [] value, List<Header> headers, int lane) {
    publisher.send(
        new ProducerRecord<>(
            topic, key == null ? Math.floorMod(lane, partitions) : null, key, value, headers));
  }

  /** Waits until the broker has taken every record. */
  public void flush() {
    publisher.flush();
  }

  /** How many records the broker has taken so far. */
  public long written() {
    return publisher.written();
  }

  @Override
  public void close() {
    publisher.close();
  }
}
