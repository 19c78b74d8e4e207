package dev.multitap.service;

import static org.assertj.core.api.Assertions.assertThat;

import dev.multitap.cluster.Cluster;
import dev.multitap.cluster.PollBudget;
import dev.multitap.pipeline.Config;
import dev.multitap.pipeline.Tagger;
import dev.multitap.testing.Records;
import dev.multitap.testing.TestKafka;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.kafka.common.TopicPartition;
import org.awaitility.Awaitility;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How much one poll of the service's consumer takes. */
class PacingIT {
  private static final int RECORDS = 150;

  @ParameterizedTest
  @CsvSource({"t9, 17, 17", "zjw, 100, 150"})
  void onlyInferenceShortensAPollThoughItsDialectIsInsideTheValue(
      String dialect, int atLeast, int atMost) throws Exception {
    String topic = "pacing-" + UUID.randomUUID();
    Config settings =
        Config.of(
            Map.of(
                "bootstrap.servers",
                TestKafka.ADDRESS,
                "multitap.input.topic",
                topic,
                "multitap.format",
                "json",
                "multitap.partitions",
                "1"));
    try (Cluster cluster = Cluster.connect(settings)) {
      cluster.topics().ensure(topic);
      try (var producer = cluster.producer(List.of(topic), Map.of())) {
        String event = "{\"dialect\":\"" + dialect + "\",\"keys\":\"" + "2 ".repeat(2000) + "\"}";
        IntStream.range(0, RECORDS).forEach(i -> producer.send(Records.record(topic, "k", event)));
      }
    }
    Tagger tagger = new Tagger(settings, settings.loadDialects());
    PollBudget budget = new PollBudget(Map.of(topic, tagger.format()), Map.of(topic, tagger));
    List<Long> offsets = new ArrayList<>();
    List<Integer> polls = new ArrayList<>();
    try (var consumer =
        new InputConsumer(
            Map.of("bootstrap.servers", TestKafka.ADDRESS),
            budget,
            new Health(),
            new SimpleMeterRegistry().counter("expired"),
            null,
            partition -> false)) {
      consumer.assign(List.of(new TopicPartition(topic, 0)));
      consumer.seekToBeginning(consumer.assignment());
      Awaitility.await()
          .atMost(Duration.ofMinutes(1))
          .pollInSameThread()
          .until(
              () -> {
                var records = consumer.poll(Duration.ofMillis(100));
                polls.add(records.count());
                records.forEach(record -> offsets.add(record.offset()));
                return offsets.size() >= RECORDS;
              });
    }
    assertThat(Collections.max(polls)).isBetween(atLeast, atMost);
    assertThat(offsets).isEqualTo(LongStream.range(0, RECORDS).boxed().toList());
  }
}
