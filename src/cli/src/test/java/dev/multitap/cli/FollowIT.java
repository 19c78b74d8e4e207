package dev.multitap.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.multitap.testing.Child;
import dev.multitap.testing.Records;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code send --follow} as a process, against a broker that it has to itself. */
class FollowIT {
  @TempDir Path directory;

  @Test
  void itGoesOnThroughRotationAndAnOutageAndASignalEndsItWell() throws Exception {
    Path logs = Files.createDirectory(directory.resolve("logs"));
    Path log = logs.resolve("keys.log");
    int port = Child.freePort();
    List<String> broker =
        List.of("broker", "--port", "" + port, "--data-dir", directory.resolve("data").toString());
    try (Rig rig = new Rig(Map.of("bootstrap.servers", "127.0.0.1:" + port))) {
      Child first = rig.own(Child.java(Map.of(), Main.class.getName(), broker));
      Rig.eventually()
          .ignoreExceptions()
          .until(() -> !rig.admin.describeCluster().nodes().get().isEmpty());
      rig.settings.putAll(
          Map.of(
              "delivery.timeout.ms",
              "2000",
              "request.timeout.ms",
              "1000",
              "linger.ms",
              "5",
              "max.block.ms",
              "5000"));
      Child follower = rig.spawn("send --follow -d zjw -f " + logs);
      append(log, "2\n3");
      Rig.eventually().until(() -> sent(rig).equals(List.of("2")));
      append(log, "3\n");
      Files.move(log, logs.resolve("keys.log.1"));
      append(log, "4\n");
      Rig.eventually().until(() -> sent(rig).size() == 3);

      first.close();
      append(log, "5\n");
      Rig.eventually()
          .until(() -> follower.output().contains("Kafka does not answer") || !follower.isAlive());
      rig.own(Child.java(Map.of(), Main.class.getName(), broker));
      Rig.eventually().ignoreExceptions().until(() -> sent(rig).size() >= 4 || !follower.isAlive());

      assertThat(follower.terminate()).as(follower::output).isZero();
      assertThat(sent(rig)).containsExactly("2", "33", "4", "5");
    }
  }

  private static void append(Path log, String text) throws IOException {
    Files.writeString(log, text, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
  }

  private static List<String> sent(Rig rig) {
    return rig.committed(rig.input).stream().map(record -> Records.text(record.value())).toList();
  }
}
