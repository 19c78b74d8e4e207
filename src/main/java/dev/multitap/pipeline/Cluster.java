package dev.multitap.pipeline;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletionException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.MemberDescription;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Internal: a Kafka cluster that has answered, and the clients that talk to it. */
public final class Cluster implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Cluster.class);
  private static final Duration FIRST_ANSWER = Duration.ofSeconds(8);
  private static final Duration NEW_TOPIC_KNOWN = Duration.ofSeconds(30);

  private final Settings settings;
  private final Admin admin;
  private final Map<String, TopicRules> rules = new HashMap<>();

  private Cluster(Settings settings) {
    this.settings = settings;
    this.admin = Admin.create(Clients.admin(settings));
  }

  /** Connects, or fails within seconds. */
  public static Cluster connect(Settings settings) {
    Cluster cluster = new Cluster(settings);
    try {
      cluster.ping(FIRST_ANSWER);
      return cluster;
    } catch (TimeoutException e) {
      cluster.close();
      throw new ClusterException(
          "No Kafka broker answers at "
              + settings.kafka().getProperty("bootstrap.servers")
              + "; start one with `multitap run --embedded`, or check --bootstrap-server and"
              + " security.protocol.",
          e);
    } catch (RuntimeException e) {
      cluster.close();
      throw e;
    }
  }

  public Settings settings() {
    return settings;
  }

  /** A consumer of committed records, in no group. */
  public KafkaConsumer<byte[], byte[]> consumer() {
    return new KafkaConsumer<>(
        Clients.consumer(settings), new ByteArrayDeserializer(), new ByteArrayDeserializer());
  }

  /**
   * A producer whose batches fit these topics. It uses {@code extra} where the settings are silent.
   */
  public KafkaProducer<byte[], byte[]> producer(List<String> topics, Map<String, String> extra) {
    int maxBatchBytes =
        topics.stream().mapToInt(topic -> rules(topic).maxBytes()).min().orElseThrow();
    Properties producer = Clients.producer(settings, maxBatchBytes);
    producer.remove(ProducerConfig.TRANSACTIONAL_ID_CONFIG);
    extra.forEach(producer::putIfAbsent);
    return new KafkaProducer<>(producer, new ByteArraySerializer(), new ByteArraySerializer());
  }

  public Optional<TopicDescription> find(String topic) {
    try {
      return Optional.of(describe(topic));
    } catch (UnknownTopicOrPartitionException e) {
      return Optional.empty();
    }
  }

  /** A topic that must exist. */
  public TopicDescription get(String topic) {
    return find(topic)
        .orElseThrow(
            () ->
                new SettingsException(
                    "There is no topic "
                        + topic
                        + "; `multitap run` creates it, or check the topic settings."));
  }

  /**
   * Creates a topic only if it is missing, so that no right to create is needed where it exists.
   */
  public int ensure(String topic) {
    return ensure(new NewTopic(topic, Optional.of(settings.partitions()), Optional.empty()));
  }

  /** Like {@link #ensure(String)}, and returns the number of its partitions. */
  public int ensure(NewTopic topic) {
    if (find(topic.name()).isEmpty()) {
      try {
        await(admin.createTopics(List.of(topic)).all());
        LOG.info("Created the topic {}.", topic.name());
      } catch (TopicExistsException e) {
        LOG.debug("Another client has just created {}.", topic.name());
      }
    }
    TopicDescription description = onceKnown(() -> describe(topic.name()));
    // Waits for every leader. One that gets ready between a producer's first two batches takes the
    // second, and then refuses the first for good.
    onceKnown(() -> offsets(description, OffsetSpec.latest()));
    return description.partitions().size();
  }

  /** Checks the topics that decoding would write to, and returns what they accept. */
  public Limits limits(String outputTopic, String deadLetterTopic) {
    return TopicRules.limits(this, outputTopic, deadLetterTopic);
  }

  /** One offset for each partition of a topic. The latest is the last that has been committed. */
  public Map<TopicPartition, Long> offsets(TopicDescription topic, OffsetSpec which) {
    Map<TopicPartition, OffsetSpec> request = new HashMap<>();
    topic
        .partitions()
        .forEach(part -> request.put(new TopicPartition(topic.name(), part.partition()), which));
    Map<TopicPartition, Long> offsets =
        new TreeMap<>(Comparator.comparingInt(TopicPartition::partition));
    await(admin.listOffsets(request, new ListOffsetsOptions(IsolationLevel.READ_COMMITTED)).all())
        .forEach((partition, found) -> offsets.put(partition, found.offset()));
    return offsets;
  }

  /** By how many offsets the service is behind in each partition of the input. */
  public SortedMap<Integer, Long> lag() {
    TopicDescription input = get(settings.inputTopic());
    Map<TopicPartition, OffsetAndMetadata> committed =
        await(
            admin
                .listConsumerGroupOffsets(Clients.applicationId(settings))
                .partitionsToOffsetAndMetadata());
    Map<TopicPartition, Long> starts = offsets(input, OffsetSpec.earliest());
    SortedMap<Integer, Long> lag = new TreeMap<>();
    offsets(input, OffsetSpec.latest())
        .forEach(
            (partition, end) -> {
              OffsetAndMetadata done = committed.get(partition);
              long next =
                  Math.max(starts.getOrDefault(partition, 0L), done == null ? 0 : done.offset());
              lag.put(partition.partition(), Math.max(0, end - next));
            });
    return lag;
  }

  /** The service's stream threads, on all instances. */
  public List<MemberDescription> members() {
    try {
      return await(admin.describeConsumerGroups(List.of(Clients.applicationId(settings))).all())
          .values()
          .stream()
          .flatMap(group -> group.members().stream())
          .toList();
    } catch (GroupIdNotFoundException e) {
      return List.of();
    }
  }

  TopicRules rules(String topic) {
    return rules.computeIfAbsent(topic, absent -> onceKnown(() -> TopicRules.of(admin, topic)));
  }

  void ping(Duration timeout) {
    await(
        admin
            .describeCluster(new DescribeClusterOptions().timeoutMs((int) timeout.toMillis()))
            .nodes());
  }

  private TopicDescription describe(String topic) {
    return requireNonNull(await(admin.describeTopics(List.of(topic)).allTopicNames()).get(topic));
  }

  /** Each broker learns of a new topic a moment after the controller has made it. */
  private static <T> T onceKnown(Supplier<T> question) {
    Instant deadline = Instant.now().plus(NEW_TOPIC_KNOWN);
    while (true) {
      try {
        return question.get();
      } catch (UnknownTopicOrPartitionException e) {
        if (Instant.now().isAfter(deadline)) {
          throw e;
        }
        LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
      }
    }
  }

  /** Waits for an answer, and throws what Kafka threw. */
  static <T> T await(KafkaFuture<T> answer) {
    try {
      return answer.toCompletionStage().toCompletableFuture().join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof KafkaException cause ? cause : e;
    }
  }

  @Override
  public void close() {
    admin.close(Duration.ZERO);
  }
}
