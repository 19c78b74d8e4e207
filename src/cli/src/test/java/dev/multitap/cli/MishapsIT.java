package dev.multitap.cli;

import static dev.multitap.cli.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.multitap.service.Service;
import dev.multitap.testing.Child;
import dev.multitap.testing.Records;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RoundRobinPartitioner;
import org.apache.kafka.clients.producer.internals.BuiltInPartitioner;
import org.apache.kafka.common.InvalidRecordException;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whatever goes wrong around it, the service makes progress or says why not. */
@Execution(ExecutionMode.CONCURRENT)
class MishapsIT {
  private final Rig rig = new Rig();

  @AfterEach
  void stop() throws Exception {
    rig.close();
  }

  @Test
  void anInputThatIsMadeAgainStopsTheServiceAndNothingIsSkipped() throws Exception {
    rig.settings.putAll(Map.of("session.timeout.ms", "6000", "transaction.timeout.ms", "10000"));
    Child service = rig.spawn("run");
    eventually().until(() -> service.output().contains("Decoding"));
    rig.send("k", "2", "dialect=zjw");
    rig.await(rig.output, 1);
    rig.admin.deleteTopics(List.of(rig.input)).all().get();
    eventually().ignoreExceptions().untilAsserted(() -> rig.createTopic(rig.input, Map.of()));
    List.of("22", "222", "3").forEach(keys -> rig.send("k", keys, "dialect=zjw"));

    assertThat(service.awaitExit()).isEqualTo(3);
    assertThat(service.output()).contains("multitap: The topic " + rig.input + " was deleted");
    rig.startService();
    assertThat(rig.await(rig.output, 4))
        .map(text -> Records.text(text.value()))
        .containsExactly("A", "B", "C", "D");
  }

  @Test
  void aDeletedSinkExitsWithThree() throws Exception {
    Child service = rig.spawn("run");
    eventually().until(() -> service.output().contains("Decoding"));
    rig.admin.deleteTopics(List.of(rig.deadLetters)).all().get();
    rig.send("k", "x", "dialect=zjw");
    assertThat(service.awaitExit()).isEqualTo(3);
    assertThat(service.output())
        .contains("multitap: The topic " + rig.deadLetters + " was deleted");
  }

  @Test
  void aStuckThreadMakesTheServiceNotReadyUntilItMovesAgain() {
    int port = rig.serveHttp();
    rig.settings.putAll(
        Map.of("multitap.stall.seconds", "2", "producer.partitioner.class", Stuck.class.getName()));
    rig.startService();
    eventually().until(() -> Rig.httpStatus(port, "/health/ready") == 200);
    rig.send("k", "2", "dialect=zjw");
    eventually()
        .until(() -> Rig.httpBody(port, "/health/ready").contains("Input waits in partitions"));
    assertThat(Rig.httpStatus(port, "/health/ready")).isEqualTo(503);
    assertThat(Rig.httpStatus(port, "/health/live")).isEqualTo(200);

    Stuck.RELEASE.complete(0);
    eventually().until(() -> Rig.httpStatus(port, "/health/ready") == 200);
    assertThat(Rig.httpBody(port, "/metrics"))
        .containsPattern("multitap_last_commit_timestamp_seconds 1\\.\\d+E9");
  }

  @Test
  void aProducersOpenTransactionIsNamedAndItsAbortIsNoStall() {
    int port = rig.serveHttp();
    rig.settings.put("multitap.stall.seconds", "1");
    rig.startService();
    try (var producer =
        rig.producer(Map.of("transactional.id", rig.name, "transaction.timeout.ms", 600_000))) {
      producer.initTransactions();
      producer.beginTransaction();
      producer.send(Records.record(rig.input, "k", "2", "dialect=zjw"));
      eventually()
          .until(
              () -> Rig.httpBody(port, "/health/ready").contains("a producer's open transaction"));
      producer.abortTransaction();
    }
    eventually()
        .during(Duration.ofSeconds(6))
        .until(() -> Rig.httpStatus(port, "/health/ready") == 200);
  }

  @ParameterizedTest
  @CsvSource({
    "multitap.input.topic, ''",
    "multitap.output.topic, ''",
    "multitap.input.topic, own-id"
  })
  void aSecondPipelineWithTheSameIdIsRefusedAndTheFirstGoesOn(String topic, String clientId) {
    if (!clientId.isEmpty()) {
      rig.settings.put("client.id", clientId);
    }
    rig.startService();
    eventually().until(() -> rig.run("status").out().contains("partitions [0, 1, 2, 3]"));
    rig.settings.put(topic, rig.name + "-other");
    Run second = rig.run("run");
    assertThat(second.exitCode()).isEqualTo(2);
    assertThat(second.err()).contains("its own application.id");
    rig.send("k", "2", "dialect=zjw");
    rig.await(rig.output, 1);
  }

  @Test
  void instancesThatShareAClientIdAreCountedApart() {
    rig.settings.put("client.id", rig.name);
    rig.startService();
    rig.startService();
    eventually()
        .untilAsserted(() -> assertThat(rig.run("status").lines()).contains("Instances: 2"));
  }

  @Test
  void inputThatExpiresUnreadIsCounted() throws Exception {
    Service first = rig.startService();
    rig.run("2", "send --dialect zjw").lines();
    rig.await(rig.output, 1);
    first.close();
    rig.run("2\n".repeat(10), "send --dialect zjw").lines();
    rig.admin
        .deleteRecords(Map.of(new TopicPartition(rig.input, 0), RecordsToDelete.beforeOffset(8)))
        .all()
        .get();

    int port = rig.serveHttp();
    Child service = rig.spawn("run");
    rig.await(rig.output, 4);
    assertThat(service.output()).contains("Up to 7 records of " + rig.input + "/0 were deleted");
    assertThat(Rig.httpBody(port, "/metrics")).contains("multitap_input_expired_total 7.0");
  }

  @Test
  void manyLargeCompressedRecordsFitASmallHeap() {
    rig.createTopic(rig.input, Map.of());
    rig.environment.put("_JAVA_OPTIONS", "-Xmx160m");
    try (var producer = rig.producer(Map.of("compression.type", "zstd"))) {
      var large = Records.record(rig.input, "k", "2 ".repeat(450_000), "dialect=zjw");
      IntStream.range(0, 200).forEach(i -> producer.send(large));
    }
    rig.send("k", "22", "dialect=zjw");
    Child service = rig.spawn("run");
    eventually()
        .failFast(() -> !service.isAlive())
        .until(() -> rig.committed(rig.output).size() == 1);
    Child replay = rig.spawn("replay");
    replay.awaitSuccess();
    assertThat(replay.output()).contains("Decoded: 1. Rejected: 200.");
  }

  @Test
  void aRecordTooLargeForTheHeapIsLocatedAndALargerHeapGetsPastIt() {
    rig.createTopic(rig.input, Map.of());
    rig.send("k", "2", "dialect=zjw");
    sendZeros(70 << 20);
    rig.send("k", "22", "dialect=zjw");
    int partition = BuiltInPartitioner.partitionForKey(Records.bytes("k"), 4);

    rig.environment.put("_JAVA_OPTIONS", "-Xmx64m");
    rig.settings.put("session.timeout.ms", "6000");
    Child small = rig.spawn("run");
    assertThat(small.awaitExit()).isEqualTo(3);
    assertThat(small.output())
        .contains("The record at " + rig.input + "/" + partition + "/1 unpacks to more");

    rig.environment.put("_JAVA_OPTIONS", "-Xmx280m");
    rig.spawn("run");
    eventually().until(() -> rig.committed(rig.output).size() == 2);
    rig.await(rig.deadLetters, 1);
  }

  @Test
  void anInputThatMultitapCreatesRefusesSuchARecord() {
    rig.run("2", "send").lines();
    assertThatThrownBy(() -> sendZeros(17 << 20))
        .hasRootCauseInstanceOf(InvalidRecordException.class);
  }

  @Test
  void aSinksLimitOnUnpackedRecordsIsKept() {
    List.of(rig.output, rig.deadLetters)
        .forEach(
            topic -> rig.createTopic(topic, Map.of("max.decompressed.message.bytes", "20000")));
    rig.settings.put("compression.type", "gzip");
    rig.startService();
    rig.send("k", "2 ".repeat(36_000), "dialect=zjw");
    rig.send("k", "2", "dialect=zjw");
    rig.await(rig.output, 1);
    assertThat(Records.describe(rig.await(rig.deadLetters, 1).get(0).headers()))
        .contains("multitap.error.code=TOO_LARGE");
  }

  @ParameterizedTest
  @CsvSource({"9223372036854, CreateTime", "1000, LogAppendTime"})
  void aLimitOnAgeThatRefusesNoRecordIsAccepted(String limit, String type) {
    rig.createTopic(rig.input, Map.of("retention.ms", "-1"));
    rig.createTopic(
        rig.output,
        Map.of(
            "message.timestamp.before.max.ms",
            limit,
            "message.timestamp.type",
            type,
            "retention.ms",
            "-1"));
    rig.settings.put("multitap.default.dialect", "zjw");
    rig.startService();
    rig.send(new ProducerRecord<>(rig.input, 0, 1L, null, Records.bytes("2")));
    rig.await(rig.output, 1);
  }

  @Test
  void settingsThatWouldStallTheServiceAreRefused() {
    assertThat(rig.run("run -X group.protocol=streams")).extracting(Run::exitCode).isEqualTo(2);
  }

  @Test
  void anOutputThatRefusesOldTimestampsGetsThemInAHeader() {
    rig.createTopic(rig.output, Map.of("message.timestamp.before.max.ms", "86400000"));
    rig.settings.put("multitap.default.dialect", "zjw");
    rig.startService();
    rig.send(new ProducerRecord<>(rig.input, 0, 1L, null, Records.bytes("2")));
    assertThat(Records.describe(rig.await(rig.output, 1).get(0).headers()))
        .contains("multitap.timestamp=1");
  }

  @Test
  void withNoBrokerAtTheStartTheServiceIsLiveAndWaits(@TempDir Path data) throws Exception {
    int brokerPort = Child.freePort();
    try (Rig late = new Rig(Map.of("bootstrap.servers", "127.0.0.1:" + brokerPort))) {
      int port = late.serveHttp();
      Child service = late.spawn("run");
      eventually()
          .until(() -> Rig.httpBody(port, "/health/ready").contains("No Kafka broker answers"));
      assertThat(Rig.httpStatus(port, "/health/live")).isEqualTo(200);
      late.own(
          Child.java(
              Map.of(),
              Main.class.getName(),
              List.of("broker", "--port", "" + brokerPort, "--data-dir", data.toString())));
      eventually()
          .failFast(() -> !service.isAlive())
          .until(() -> Rig.httpStatus(port, "/health/ready") == 200);
    }
  }

  @Test
  void unfinishedRequestsAreDroppedAndProbesStillAnswer() throws IOException {
    int port = rig.serveHttp();
    Child service = rig.spawn("run");
    eventually().until(() -> Rig.httpStatus(port, "/health/ready") == 200);
    double threads = liveThreads(port);
    List<Socket> stuck = new ArrayList<>();
    for (int i = 0; i < 1000; i++) {
      stuck.add(rig.own(new Socket(InetAddress.getLoopbackAddress(), port)));
      stuck.get(i).getOutputStream().write(Records.bytes("GET /health/live HTTP/1.1\r\nHost: x"));
    }
    eventually().until(() -> Rig.httpStatus(port, "/health/live") == 200);
    assertThat(liveThreads(port)).as(service::output).isLessThan(threads + 25);
    stuck.get(999).setSoTimeout(120_000);
    try {
      assertThat(stuck.get(999).getInputStream().read()).isEqualTo(-1);
    } catch (SocketException reset) {
      assertThat(reset).hasMessageContaining("reset");
    }
  }

  @Test
  void aChangedDialectFileIsTakenAndAFaultyOneIsNot(@TempDir Path directory) throws IOException {
    Path link = directory.resolve("dialects.toml");
    publish(link, "");
    rig.settings.put("multitap.dialects.file", link.toString());
    int port = rig.serveHttp();
    rig.startService();
    assertThat(Rig.httpBody(port, "/metrics"))
        .contains("multitap_dialects_file{digest=\"e3b0c44298fc\"} 1.0");

    publish(link, "[dialects.fresh]\nkeys = { 2 = 'XYZ' }");
    eventually().until(() -> Rig.httpBody(port, "/metrics").contains("dialect=\"fresh\""));
    publish(link, "[dialects.fresh");
    eventually()
        .until(() -> Rig.httpBody(port, "/metrics").contains("multitap_dialects_faulty 1.0"));
    rig.send("k", "22", "dialect=fresh");
    assertThat(rig.await(rig.output, 1).get(0).value()).asString().isEqualTo("Y");
    assertThat(Rig.httpBody(port, "/metrics"))
        .contains("multitap_dialects_reload_failures_total 1.0")
        .doesNotContain("e3b0c44298fc");
  }

  private static double liveThreads(int port) {
    String name = "\njvm_threads_live_threads ";
    return Double.parseDouble(
        StringUtils.substringBetween(
            eventually().until(() -> Rig.httpBody(port, "/metrics"), page -> page.contains(name)),
            name,
            "\n"));
  }

  /** Swaps a link, as Kubernetes does. */
  private static void publish(Path link, String toml) throws IOException {
    Path version = Files.writeString(Files.createTempFile(link.getParent(), "version", ""), toml);
    Files.move(
        Files.createSymbolicLink(link.resolveSibling("next"), version),
        link,
        StandardCopyOption.ATOMIC_MOVE);
  }

  private void sendZeros(int bytes) {
    try (var producer =
        rig.producer(
            Map.of(
                "compression.type",
                "zstd",
                "max.request.size",
                2 * bytes,
                "buffer.memory",
                2L * bytes))) {
      producer.send(new ProducerRecord<>(rig.input, Records.bytes("k"), new byte[bytes])).get();
    } catch (InterruptedException | ExecutionException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Holds every stream thread that sends, until the test lets it go. */
  public static final class Stuck extends RoundRobinPartitioner {
    static final CompletableFuture<Integer> RELEASE = new CompletableFuture<>();

    @Override
    public int partition(
        String topic,
        Object key,
        byte[] keyBytes,
        Object value,
        byte[] bytes,
        org.apache.kafka.common.Cluster cluster) {
      return RELEASE.join();
    }
  }
}
