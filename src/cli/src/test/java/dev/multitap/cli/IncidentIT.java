package dev.multitap.cli;

import static dev.multitap.cli.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.multitap.testing.Child;
import dev.multitap.testing.Records;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.producer.ProducerInterceptor;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Picking out some dead letters to count, redrive or discard. */
@Execution(ExecutionMode.CONCURRENT)
class IncidentIT {
  private final Rig rig = new Rig();

  @AfterEach
  void stop() throws Exception {
    rig.close();
  }

  @Test
  void eachProducersLettersArePutRightApartAndNoOtherIsCopied() {
    int port = rig.serveHttp();
    rig.startService();
    rig.send("web", "44 444", "app=web", "zone=a");
    rig.send("web", "666 55", "app=web", "zone=b");
    rig.send("kiosk", "444 4444", "app=kiosk", "zone=a");
    rig.send("junk", "4x", "dialect=zjw");
    rig.await(rig.deadLetters, 4);
    assertThat(rig.run("status --by app --json").json().get("pendingBy"))
        .hasToString("{\"(none)\":1,\"kiosk\":1,\"web\":2}");
    awaitPendingMetric(port, 3);
    assertThat(pendingKeys("--header zone=a --code missing_dialect"))
        .containsExactly("kiosk", "web");

    assertThat(
            rig.run("redrive --header app=web --header zone=b --dialect zjw --json")
                .json()
                .get("skipped")
                .asInt())
        .isEqualTo(3);
    assertThat(rig.run("read").lines()).containsExactly("OK");
    rig.await(rig.deadLetters, 4);
    awaitPendingMetric(port, 2);

    rig.run("redrive --key kiosk --dialect zjw").lines();
    assertThat(pendingKeys("--code MISSING_DIALECT"))
        .as("a wrong guess keeps the code")
        .containsExactly("kiosk", "web");
    rig.run("redrive --key kiosk --dialect jiugongge").lines();
    assertThat(rig.run("read --key kiosk").lines()).containsExactly("HI");

    assertThat(rig.run("discard").exitCode()).isEqualTo(2);
    assertThat(rig.run("discard --all --dry-run --json").json().get("discarded").asInt())
        .isEqualTo(2);
    rig.run("discard --to 1h").lines();
    rig.run("discard --code BAD_CHARACTER").lines();
    assertThat(pendingKeys("--to 2999-01-01")).containsExactly("web");
    assertThat(rig.run("replay --header app=web --dialect zjw").lines())
        .containsExactly("HI", "OK");
    rig.await(rig.deadLetters, 5);
  }

  @Test
  void marksAreASetThatShrinksAgain() {
    int letters = 20_000;
    rig.createTopic(rig.deadLetters, Map.of());
    try (var producer = rig.producer(Map.of())) {
      for (int i = 0; i < letters; i++) {
        producer.send(Records.record(rig.deadLetters, "k", "2", "dialect=zjw", "turn=" + i % 3));
      }
    }
    assertThat(rig.run("redrive --header turn=1 --json").json().get("recovered").asInt())
        .isEqualTo(6667);
    assertThat(rig.run("redrive --header turn=1 --json").json().get("recovered").asInt()).isZero();
    assertThat(rig.run("discard --header turn=2 --json").json().get("discarded").asInt())
        .isEqualTo(6666);
    assertThat(liveMarks().values())
        .hasSize(3)
        .allSatisfy(mark -> assertThat(mark.length()).isLessThanOrEqualTo(1024));
    assertThat(rig.run("redrive --json").json().get("recovered").asInt()).isEqualTo(6667);
    assertThat(liveMarks().values()).containsExactly("20000");
    assertThat(rig.committed(rig.output)).hasSize(2 * 6667);
    assertThat(rig.committed(rig.deadLetters)).hasSize(letters);
  }

  @Test
  void pipelinesThatShareADeadLetterTopicTakeOnlyTheirOwn() throws Exception {
    try (Rig other = new Rig()) {
      other.settings.put("multitap.dlq.topic", rig.deadLetters);
      rig.startService();
      other.startService();
      other.send("k", "22");
      eventually().until(() -> rig.committed(rig.deadLetters).size() == 1);
      rig.send("k", "2");
      rig.await(rig.deadLetters, 2);
      Run status = rig.run("status");
      assertThat(status.lines()).contains("Pending dead letters: 1");
      assertThat(status.err()).contains("Left out");
      rig.run("redrive --dialect zjw").lines();
      rig.run("discard --all").lines();
      other.run("redrive --dialect zjw").lines();
      assertThat(rig.run("read").lines()).containsExactly("A");
      assertThat(other.run("read").lines()).containsExactly("B");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"delete", "compact,delete"})
  void marksThatCouldExpireAreRefused(String policy) {
    rig.createTopic(rig.deadLetters, Map.of());
    rig.createTopic(rig.deadLetters + "-redrive", Map.of("cleanup.policy", policy));
    for (String command : List.of("redrive", "redrive --dry-run", "discard --all")) {
      Run run = rig.run(command);
      assertThat(run.exitCode()).isEqualTo(2);
      assertThat(run.err()).contains("set its cleanup.policy to compact alone");
    }
  }

  @Test
  void aReplayIntoTheLiveOutputMakesADeadLetterTopicOnlyOnNeed() throws Exception {
    rig.run("2", "send --dialect zjw").lines();
    rig.run("replay --to-topic " + rig.output).lines();
    assertThat(rig.admin.listTopics().names().get()).doesNotContain(rig.output + "-dlq");
    rig.run("x", "send --dialect zjw").lines();
    rig.run("replay --to-topic " + rig.output).lines();
    assertThat(rig.committed(rig.output)).hasSize(2);
    assertThat(rig.committed(rig.output + "-dlq")).hasSize(1);
  }

  @Test
  void aReplayThatIsStoppedGivesItsTrueCount() {
    rig.run("2\n".repeat(200_000), "send --dialect zjw").lines();
    String copy = rig.name + "-copy";
    rig.createTopic(copy, Map.of());
    Child replay =
        rig.spawn(
            "replay --to-topic "
                + copy
                + " -X producer.interceptor.classes="
                + HeldUntilSignal.class.getName());
    eventually().failFast(() -> !replay.isAlive()).until(() -> replay.output().contains("held"));
    replay.terminate();
    int written = rig.committed(copy).size();
    assertThat(written).isBetween(1000, 199_999);
    assertThat(replay.output())
        .contains("Stopped by a signal. Decoded: " + written + ". Rejected: 0.");
  }

  /** Holds a replay at its thousandth record, so that the signal always comes midway. */
  public static final class HeldUntilSignal implements ProducerInterceptor<byte[], byte[]> {
    private int sent;

    @Override
    public ProducerRecord<byte[], byte[]> onSend(ProducerRecord<byte[], byte[]> record) {
      if (++sent == 1000) {
        CompletableFuture<Boolean> signal = new CompletableFuture<>();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> signal.complete(true)));
        System.out.println("held");
        signal.join();
      }
      return record;
    }

    @Override
    public void configure(Map<String, ?> settings) {}

    @Override
    public void close() {}
  }

  private void awaitPendingMetric(int port, int count) {
    eventually()
        .until(
            () ->
                Rig.httpBody(port, "/metrics")
                    .contains(
                        "multitap_dead_letters_pending{code=\"MISSING_DIALECT\"} " + count + ".0"));
  }

  private List<String> pendingKeys(String selection) {
    return rig.run("read --dead-letters --json " + selection).lines().stream()
        .map(line -> new Run(0, line, "").json().get("key").asText())
        .sorted()
        .toList();
  }

  /** The marks that compaction would leave. */
  private Map<String, String> liveMarks() {
    Map<String, String> marks = new HashMap<>();
    rig.committed(rig.deadLetters + "-redrive")
        .forEach(
            mark ->
                marks.compute(Records.text(mark.key()), (key, old) -> Records.text(mark.value())));
    return marks;
  }
}
