package dev.multitap.service;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.PartitionInfo;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/**
 * A producer that looks up a topic's partitions once for each commit. Streams asks for them before
 * every record, and each answer would read the clock and take the metadata's lock.
 */
final class OutputProducer extends KafkaProducer<byte[], byte[]> {
  private final Map<String, List<PartitionInfo>> partitions = new ConcurrentHashMap<>();

  OutputProducer(Map<String, Object> config) {
    super(config, new ByteArraySerializer(), new ByteArraySerializer());
  }

  @Override
  public List<PartitionInfo> partitionsFor(String topic) {
    List<PartitionInfo> known = partitions.get(topic);
    if (known == null) {
      known = super.partitionsFor(topic);
      partitions.put(topic, known);
    }
    return known;
  }

  /** Streams flushes before every commit. */
  @Override
  public void flush() {
    partitions.clear();
    super.flush();
  }
}
