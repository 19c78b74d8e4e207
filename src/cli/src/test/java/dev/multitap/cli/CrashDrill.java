package dev.multitap.cli;

import static dev.multitap.cli.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.multitap.testing.BrokerProcess;
import dev.multitap.testing.Child;
import dev.multitap.testing.Records;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Kills parts of the pipeline under load, then counts every record. Run with {@code -Pdrills}. */
class CrashDrill {
  @TempDir Path directory;

  @Test
  void theServiceIsKilledSeveralTimes() throws Exception {
    assertWhole(killTheService("exactly_once_v2"));
  }

  @Test
  void withoutExactlyOnceTheSameDrillDoublesRecords() throws Exception {
    assertThat(killTheService("at_least_once").doubled()).isPositive();
  }

  @Test
  void ofTwoInstancesOneIsKilledAndThenOneIsAdded() throws Exception {
    try (Rig rig = new Rig()) {
      Load load = startLoad(rig);
      Child first = rig.spawn("run");
      rig.spawn("run");
      awaitSharing(rig, 2);
      load.awaitFlow();
      first.close();
      awaitSharing(rig, 1);
      load.awaitFlow();
      rig.spawn("run");
      awaitSharing(rig, 2);
      load.awaitFlow();
      assertWhole(load.audit("two instances"));
    }
  }

  @Test
  void aClusterOfThreeLosesAPartitionLeader() throws Exception {
    List<Integer> ports = BrokerProcess.portsOfThree();
    try (Rig rig = new Rig(Map.of("bootstrap.servers", BrokerProcess.addresses(ports)))) {
      List<BrokerProcess> brokers = rig.startThreeBrokers(directory, ports);
      Load load = startLoad(rig);
      Child service = rig.spawn("run");
      load.awaitFlow();
      brokers
          .get(
              rig.admin
                  .describeTopics(List.of(rig.output))
                  .allTopicNames()
                  .get()
                  .get(rig.output)
                  .partitions()
                  .get(0)
                  .leader()
                  .id())
          .close();
      load.awaitFlow();
      assertWhole(load.audit("a lost leader"));
      assertThat(service.isAlive()).isTrue();
    }
  }

  @Test
  void theOnlyBrokerIsAwayForNinetySeconds() throws Exception {
    int port = Child.freePort();
    int http = Child.freePort();
    try (Rig rig = new Rig(Map.of("bootstrap.servers", "127.0.0.1:" + port))) {
      BrokerProcess broker =
          rig.own(
              new BrokerProcess(
                  directory,
                  0,
                  "PLAINTEXT://127.0.0.1:" + port,
                  List.of(Child.freePort()),
                  Map.of()));
      Load load = startLoad(rig);
      rig.spawn("run --http 127.0.0.1:" + http);
      load.awaitFlow();
      broker.close();
      eventually()
          .during(Duration.ofSeconds(90))
          .until(
              () ->
                  Rig.httpStatus(http, "/health/ready") == 503
                      && Rig.httpStatus(http, "/health/live") == 200);
      broker.start();
      eventually().until(() -> Rig.httpStatus(http, "/health/ready") == 200);
      load.awaitFlow();
      assertWhole(load.audit("the broker away"));
    }
  }

  @Test
  void aRedriveIsKilledMidway() throws Exception {
    int letters = 100_000;
    try (Rig rig = new Rig()) {
      Load load = rig.own(new Load(rig, rig.output));
      load.send(letters, number -> "dialect=morse");
      rig.startService();
      rig.await(rig.deadLetters, letters);
      Child redrive = rig.spawn("redrive --dialect jiugongge");
      load.awaitSeen(1);
      redrive.close();
      int resumed = rig.run("redrive --json --dialect jiugongge").json().get("recovered").asInt();
      System.out.println("The second redrive recovered " + resumed);
      assertThat(resumed).as("the kill came midway").isBetween(1, letters - 1);
      assertWhole(load.audit("a killed redrive"));
    }
  }

  /**
   * Fast records come first, because they teach Streams to take many between looks at the clock.
   */
  @Test
  void theSlowestRecordsCauseNoRebalanceOrTimeout() throws Exception {
    int fast = 300_000;
    int slow = 2000;
    try (Rig rig = new Rig()) {
      rig.environment.put(
          "JAVA_TOOL_OPTIONS",
          "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn"
              + " -Dorg.slf4j.simpleLogger.log.dev.multitap=info");
      Load load = rig.own(new Load(rig));
      load.send(fast, number -> "dialect=jiugongge");
      try (var producer = rig.producer(Map.of())) {
        for (int i = 0; i < slow; i++) {
          String dialect =
              List.of("run-together", "t9", "t9-chinese", "t9-pinyin", "auto").get(i % 5);
          // Auto gives up early on gibberish, so it gets words that many of its dialects can read.
          String keys = dialect.equals("auto") ? "64426926".repeat(1024) : "6".repeat(8192);
          producer.send(Records.record(rig.input, "slow" + i, keys, "dialect=" + dialect));
        }
      }
      Child service = rig.spawn("run");
      eventually()
          .atMost(Duration.ofMinutes(20))
          .pollInterval(Duration.ofSeconds(5))
          .until(() -> rig.run("status").out().contains("Lag: 0\n"));
      assertThat(rig.committed(rig.output).size() + rig.committed(rig.deadLetters).size())
          .isEqualTo(fast + slow);
      String log = service.output();
      assertThat(log).doesNotContain("Rebalancing");
      assertThat(log)
          .doesNotContainIgnoringCase("fenced")
          .doesNotContain("TaskMigrated", "TaskCorrupted", "poll timeout");
      System.out.println("The slowest records:\n" + log);
    }
  }

  private static Load.Audit killTheService(String guarantee) throws Exception {
    try (Rig rig = new Rig()) {
      rig.settings.put("processing.guarantee", guarantee);
      Load load = startLoad(rig);
      for (int kills = 0; kills < 3; kills++) {
        Child service = rig.spawn("run");
        load.awaitFlow();
        service.close();
      }
      rig.spawn("run");
      return load.audit("three kills, " + guarantee);
    }
  }

  private static Load startLoad(Rig rig) {
    Load load = rig.own(new Load(rig, rig.output, rig.deadLetters));
    load.start(5000, "jiugongge");
    return load;
  }

  private static void awaitSharing(Rig rig, int instances) {
    eventually()
        .pollInterval(Duration.ofSeconds(1))
        .untilAsserted(
            () ->
                assertThat(rig.run("status --json").json().findValues("partitions"))
                    .hasSize(instances)
                    .noneMatch(JsonNode::isEmpty));
  }

  private static void assertWhole(Load.Audit audit) {
    assertThat(audit).isEqualTo(new Load.Audit(audit.sent(), 0, 0, 0));
  }
}
