package dev.multitap.cli;

import static dev.multitap.cli.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.multitap.testing.Child;
import dev.multitap.testing.Records;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** The service and the commands say what has changed around them, and no more than that. */
@Execution(ExecutionMode.CONCURRENT)
class TruthIT {
  private final Rig rig = new Rig();

  @AfterEach
  void stop() throws Exception {
    rig.close();
  }

  @Test
  void recordsThatAreOnlyHeadersDoNotFillTheHeap() {
    rig.createTopic(rig.input, Map.of());
    try (var producer =
        rig.producer(Map.of("compression.type", "zstd", "max.request.size", 8 << 20))) {
      for (int i = 0; i < 200; i++) {
        producer.send(
            new ProducerRecord<>(
                rig.input,
                0,
                (byte[]) null,
                null,
                List.<Header>of(new RecordHeader("h", new byte[2_000_000]))));
      }
    }
    rig.send(new ProducerRecord<>(rig.input, 0, null, Records.bytes("2")));
    rig.spawn("replay -d zjw").awaitSuccess();
    Child service = rig.spawn("run -X multitap.default.dialect=zjw");
    eventually()
        .failFast(() -> assertThat(service.isAlive()).as(service::output).isTrue())
        .until(
            () -> service.output().contains("Decoding") && rig.committed(rig.output).size() == 1);
  }

  @Test
  void addedPartitionsAreReadAndLogged() throws Exception {
    Child service = rig.spawn("run -X metadata.max.age.ms=1000");
    eventually().until(() -> service.output().contains("Decoding"));
    rig.admin.createPartitions(Map.of(rig.input, NewPartitions.increaseTo(6))).all().get();
    eventually()
        .until(() -> service.output().contains(rig.input + " now has 6 partitions, and had 4"));
    rig.send(new ProducerRecord<>(rig.input, 5, null, Records.bytes("2")));
    rig.await(rig.deadLetters, 1);
  }

  @Test
  void anOutputOfOnePartitionIsLogged() throws Exception {
    rig.createTopic(rig.input, Map.of());
    rig.admin
        .createTopics(List.of(new NewTopic(rig.output, Optional.of(1), Optional.empty())))
        .all()
        .get();
    rig.committed(rig.output);
    Child service = rig.spawn("run");
    eventually().until(() -> service.output().contains("Decoding"));
    assertThat(service.output()).contains(rig.output + " has 1 partition");
  }

  @Test
  void aBrokenDialectFileStopsOnlyWhatDecodes(@TempDir Path directory) throws IOException {
    Stream.of(rig.input, rig.deadLetters).forEach(topic -> rig.createTopic(topic, Map.of()));
    String broken =
        " --dialects " + Files.writeString(directory.resolve("bad.toml"), "[dialects.a");
    assertThat(Stream.of("status", "read --dead-letters", "discard --all", "replay"))
        .map(command -> rig.run(command + broken).exitCode())
        .containsExactly(0, 0, 0, 2);
  }

  @Test
  void aBrokerThatIsSlowToAnswerIsWaitedFor(@TempDir Path data) throws Exception {
    int port = Child.freePort();
    try (Rig slow = new Rig(Map.of("bootstrap.servers", "127.0.0.1:" + port))) {
      Child broker =
          slow.own(
              Child.java(
                  Map.of(),
                  Main.class.getName(),
                  List.of("broker", "--port", "" + port, "--data-dir", data.toString())));
      eventually().until(() -> broker.output().contains("listening"));
      CompletableFuture<Run> send =
          CompletableFuture.supplyAsync(
              () -> slow.run("send -d zjw 2"),
              CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS));
      broker.pause(Duration.ofSeconds(12));
      assertThat(send.join().err()).contains(": 1.");
    }
  }

  @Test
  void theRemedyForABadBookmarkWorks(@TempDir Path directory) throws Exception {
    String send = "send --once -d zjw -f " + Files.writeString(directory.resolve("keys"), "2\n");
    rig.run(send).lines();
    String marks = rig.input + "-sent";
    String key =
        Records.text(
                eventually().until(() -> rig.committed(marks), all -> !all.isEmpty()).get(0).key())
            + "x";
    rig.send(Records.record(marks, key, "nonsense"));
    Run refused = rig.run(send);
    assertThat(refused.err()).contains("is no bookmark", "multitap.input.topic=" + marks);

    String input = rig.settings.put("multitap.input.topic", marks);
    rig.run(StringUtils.substringBetween(refused.err(), "echo '", "' |"), "send --json").lines();
    rig.settings.put("multitap.input.topic", input);
    assertThat(rig.run(send).err()).contains(": 0. Messages sent before: 1.");
  }

  @Test
  void aYearOfFirstVersionBookmarksFitsASmallHeap(@TempDir Path directory) throws Exception {
    String send = "send --once -d zjw -f " + Files.writeString(directory.resolve("keys"), "2\n");
    rig.run("send --once -f " + Files.createFile(directory.resolve("empty"))).lines();
    Uuid id =
        rig.admin.describeTopics(List.of(rig.input)).allTopicNames().get().get(rig.input).topicId();
    try (var producer =
        rig.producer(Map.of("linger.ms", 20, "batch.size", 200_000, "compression.type", "lz4"))) {
      for (int run = 1; run <= 500_000; run++) {
        String prefix = "{\"messages\":" + run + ",\"digest\":\"" + "a".repeat(64) + "\"}";
        producer.send(
            Records.record(
                rig.input + "-sent",
                id + "/" + new UUID(0, run),
                "{\"first\":\""
                    + "b".repeat(64)
                    + "\",\"reached\":"
                    + prefix
                    + ",\"early\":"
                    + prefix
                    + "}"));
      }
    }
    Child load = rig.spawn(send);
    load.awaitSuccess();
    assertThat(load.output()).contains(": 1.");
  }
}
