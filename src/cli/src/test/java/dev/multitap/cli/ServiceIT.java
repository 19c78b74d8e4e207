package dev.multitap.cli;

import static dev.multitap.cli.Rig.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.multitap.pipeline.HeaderNames;
import dev.multitap.testing.Child;
import dev.multitap.testing.Records;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.io.IOUtils;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RoundRobinPartitioner;
import org.apache.kafka.common.Cluster;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.InvalidTxnStateException;
import org.apache.kafka.common.errors.NotEnoughReplicasException;
import org.apache.kafka.common.errors.TransactionAbortableException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Execution(ExecutionMode.CONCURRENT)
class ServiceIT {
  private final Rig rig = new Rig();

  @AfterEach
  void stop() throws Exception {
    rig.close();
  }

  @Test
  void noRecordStopsTheServiceAndEachYieldsOne() {
    rig.createTopic(
        rig.input, Map.of("message.timestamp.after.max.ms", Long.toString(Long.MAX_VALUE)));
    rig.createTopic(rig.deadLetters, Map.of("max.message.bytes", "20000"));
    rig.startService();
    byte[] noise = new byte[500_000];
    new Random(1).nextBytes(noise);
    rig.send("unpacks", "2 ".repeat(2_000_000), "dialect=zjw");
    rig.send("noise", Records.text(noise), "dialect=zjw");
    rig.send("fat", "2", "dialect=zjw", "fat=" + "x".repeat(2_000_000));
    rig.send("null-header", "2", "dialect");
    rig.send("tombstone", null);
    rig.send(stamped("future", System.currentTimeMillis() + Duration.ofDays(9).toMillis()));
    rig.send(stamped("negative", -1));

    assertThat(rig.await(rig.deadLetters, 4))
        .map(letter -> Records.text(letter.key()))
        .containsExactlyInAnyOrder("unpacks", "noise", "fat", "null-header");
    List<ConsumerRecord<byte[], byte[]>> texts = rig.await(rig.output, 3);
    assertThat(texts)
        .hasSize(3)
        .allSatisfy(text -> assertThat(text.timestamp()).isBetween(1L, System.currentTimeMillis()));
    assertThat(texts)
        .anySatisfy(
            text -> assertThat(Records.describe(text.headers())).contains("multitap.timestamp=-1"));
  }

  @Test
  void recordsWithNoKeyKeepTheirOrder() {
    List<String> texts = IntStream.range(0, 20_000).mapToObj(Integer::toString).toList();
    rig.run(
            texts.stream()
                .map(digits -> String.join(" ", digits.split("")))
                .collect(Collectors.joining("\n")),
            "send --dialect jiugongge")
        .lines();
    rig.startService();
    rig.await(rig.output, texts.size());
    assertThat(rig.run("read").lines()).isEqualTo(texts);
  }

  @Test
  void jsonEventsGoThroughTheServiceRedriveAndReplay() {
    rig.settings.put("multitap.format", "json");
    rig.startService();
    rig.send("k", "{\"n\":1.10,\"keys\":\"44 444\",\"dialect\":\"zjw\"}");
    rig.send("k", "{\"keys\":22}");
    rig.send("k", "{\"a\":" + "[".repeat(100_000));
    rig.await(rig.deadLetters, 2);
    assertThat(rig.run("redrive --dialect zjw").err()).contains("1 recovered, 1 still failing");
    List<String> texts =
        List.of(
            "{\"n\":1.10,\"keys\":\"44 444\",\"dialect\":\"zjw\",\"text\":\"HI\"}",
            "{\"keys\":22,\"text\":\"B\"}");
    assertThat(rig.run("read").lines()).isEqualTo(texts);
    assertThat(rig.run("replay --dialect zjw").lines()).isEqualTo(texts);
  }

  @Test
  void pollsThatAreCutShortForInferenceLoseNothing() {
    List<String> lines =
        IntStream.range(0, 200)
            .mapToObj(i -> " ".repeat(4000) + "4".repeat(1 + i % 3) + "0".repeat(i))
            .toList();
    rig.run(String.join("\n", lines), "send --dialect run-together").lines();
    rig.startService();
    assertThat(rig.await(rig.output, lines.size()))
        .map(text -> HeaderNames.lastText(text.headers(), HeaderNames.SOURCE))
        .isEqualTo(
            IntStream.range(0, lines.size())
                .mapToObj(offset -> rig.input + "/0/" + offset)
                .toList());
  }

  @Test
  void probesMetricsAndStatusTellHowItStands() throws IOException {
    int port = Child.freePort();
    rig.settings.put("multitap.http", "127.0.0.1:" + port);
    rig.startService();
    rig.send("a", "44 444", "dialect=letter-first");
    rig.send("b", "2", "dialect=secret\"name");
    eventually().until(() -> Rig.httpStatus(port, "/health/ready") == 200);
    assertThat(Rig.httpStatus(port, "/health/live")).isEqualTo(200);
    assertThat(Rig.httpStatus(port, "/health")).isEqualTo(404);
    eventually()
        .untilAsserted(
            () ->
                assertThat(
                        IOUtils.toString(
                            URI.create("http://127.0.0.1:" + port + "/metrics"), UTF_8))
                    .contains(
                        "multitap_records_total{dialect=\"zjw\",outcome=\"decoded\"} 1.0",
                        "multitap_rejections_total{code=\"UNKNOWN_DIALECT\"} 1.0",
                        "multitap_lag{partition=\"3\"} 0.0",
                        "kafka_stream_")
                    .doesNotContain("secret"));
    rig.await(rig.deadLetters, 1);
    JsonNode status = rig.run("status --json").json();
    assertThat(status.get("instances").findValue("partitions")).hasToString("[0,1,2,3]");
    assertThat(status.get("pending")).hasToString("{\"UNKNOWN_DIALECT\":1}");
    assertThat(rig.run("status").lines()).contains("Instances: 1", "Pending dead letters: 1");
  }

  @Test
  void sigtermCommitsAndLeavesTheGroup() {
    int port = Child.freePort();
    rig.settings.putAll(
        Map.of(
            "session.timeout.ms",
            "600000",
            "commit.interval.ms",
            "600000",
            "transaction.timeout.ms",
            "900000"));
    Child service = rig.spawn("run --http 127.0.0.1:" + port);
    eventually().until(() -> Rig.httpStatus(port, "/health/ready") == 200);
    rig.send("k", "44 444", "dialect=zjw");
    eventually()
        .until(
            () ->
                IOUtils.toString(URI.create("http://127.0.0.1:" + port + "/metrics"), UTF_8)
                    .contains("outcome=\"decoded\"} 1.0"));
    assertThat(service.terminate()).isZero();
    assertThat(rig.await(rig.output, 1)).hasSize(1);
    assertThat(rig.run("status").lines()).contains("Instances: 0", "Lag: 0");
    assertThat(service.output()).doesNotContain("org.apache", "44 444");
  }

  @Test
  void aFatalErrorExitsWithThree() throws Exception {
    Child service = rig.spawn("run");
    eventually().until(() -> service.output().contains("Decoding"));
    AlterConfigOp shrink =
        new AlterConfigOp(new ConfigEntry("max.message.bytes", "1"), AlterConfigOp.OpType.SET);
    rig.admin
        .incrementalAlterConfigs(
            Map.of(new ConfigResource(ConfigResource.Type.TOPIC, rig.output), List.of(shrink)))
        .all()
        .get();
    eventually()
        .until(
            () -> {
              rig.send("k", "2", "dialect=zjw");
              return !service.isAlive();
            });
    assertThat(service.awaitExit()).isEqualTo(3);
    assertThat(service.output()).contains("multitap: Kafka failed").doesNotContain("\tat ");
  }

  @ParameterizedTest
  @ValueSource(strings = {"invalid", "abortable"})
  void aRefusedTransactionIsDoneAgainByANewThread(String refusal) {
    rig.environment.put("REFUSAL", refusal);
    rig.settings.put("producer.partitioner.class", RefusesOnce.class.getName());
    rig.createTopic(rig.input, Map.of());
    List.of("2", "22", "222").forEach(keys -> rig.send("k", keys, "dialect=zjw"));
    Child service = rig.spawn("run");
    eventually()
        .failFast(() -> !service.isAlive())
        .until(() -> rig.committed(rig.output).size() >= 3);
    assertThat(rig.run("read").lines()).containsExactly("A", "B", "C");
    assertThat(service.output()).containsOnlyOnce("Kafka refused a transaction");
  }

  @Test
  void aCompactedDeadLetterTopicIsRefused() {
    rig.createTopic(rig.deadLetters, Map.of("cleanup.policy", "compact"));
    assertThatThrownBy(rig::startService).hasMessageContaining("would lose dead letters");
  }

  @Test
  void noBrokerAndAPortInUseGetOneSentenceEach(@TempDir Path data) throws IOException {
    try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      Run broker = Run.of("", "broker --data-dir " + data + " --port " + taken.getLocalPort());
      assertThat(broker.err()).contains("choose another --port").hasLineCount(1);
    }
    Run read = Run.of("", "read --bootstrap-server 127.0.0.1:" + Child.freePort());
    assertThat(read.exitCode()).isEqualTo(3);
    assertThat(read.err()).contains("No Kafka broker answers").hasLineCount(1);
  }

  /** Fails the second send as a broker does, which on its own takes an outage and a race. */
  public static final class RefusesOnce extends RoundRobinPartitioner {
    private static final AtomicInteger SENDS = new AtomicInteger();

    @Override
    public int partition(
        String topic, Object key, byte[] keyBytes, Object value, byte[] bytes, Cluster cluster) {
      if (SENDS.incrementAndGet() == 2) {
        throw System.getenv("REFUSAL").equals("invalid")
            ? new InvalidTxnStateException("refused")
            : new TransactionAbortableException("refused", new NotEnoughReplicasException("cause"));
      }
      return 0;
    }
  }

  /** Java's producer refuses a negative time, which other clients send, so it is set by force. */
  private ProducerRecord<byte[], byte[]> stamped(String key, long timestamp) {
    ProducerRecord<byte[], byte[]> plain = Records.record(rig.input, key, "2", "dialect=zjw");
    return new ProducerRecord<>(plain.topic(), plain.key(), plain.value()) {
      {
        plain.headers().forEach(headers()::add);
      }

      @Override
      public Long timestamp() {
        return timestamp;
      }
    };
  }
}
