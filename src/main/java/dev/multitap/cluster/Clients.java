package dev.multitap.cluster;

import dev.multitap.pipeline.Config;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Makes the consumers and producers of the commands. */
public final class Clients {
  private final Config config;
  private final Topics topics;

  Clients(Config config, Topics topics) {
    this.config = config;
    this.topics = topics;
  }

  /** A consumer of committed records, in no group. */
  public KafkaConsumer<byte[], byte[]> consumer() {
    Map<String, Object> properties = new HashMap<>();
    ClientSettings.consumer(config).forEach((key, value) -> properties.put(key.toString(), value));
    return new BoundedConsumer(properties, ValueInspector.NONE);
  }

  /**
   * A producer whose batches fit these topics. It uses {@code extra} where the settings are silent.
   */
  public KafkaProducer<byte[], byte[]> producer(
      List<String> destinations, Map<String, String> extra) {
    int maxBatchBytes =
        destinations.stream().mapToInt(topic -> topics.rules(topic).maxBytes()).min().orElseThrow();
    Properties producer = ClientSettings.producer(config, maxBatchBytes);
    producer.remove(ProducerConfig.TRANSACTIONAL_ID_CONFIG);
    extra.forEach(producer::putIfAbsent);
    return new KafkaProducer<>(producer, new ByteArraySerializer(), new ByteArraySerializer());
  }
}
