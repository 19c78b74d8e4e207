package dev.multitap.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.multitap.testing.BrokerProcess;
import dev.multitap.testing.Child;
import dev.multitap.testing.Records;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The oldest broker that the manual names, and the last of its line. */
class OldBrokerDrill {
  private static final String POM =
      """
      <project>
        <modelVersion>4.0.0</modelVersion>
        <groupId>drill</groupId><artifactId>broker</artifactId><version>1</version>
        <dependencies>
          <dependency><groupId>org.apache.kafka</groupId><artifactId>kafka_2.13</artifactId><version>%s</version></dependency>
        </dependencies>
      </project>
      """;

  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(strings = {"3.3.2", "3.9.1"})
  void everyCommandThatStoresProgressWorks(String version) throws Exception {
    Path pom = Files.writeString(directory.resolve("pom.xml"), POM.formatted(version));
    new Child(
            Map.of(),
            List.of(
                "mvn",
                "-B",
                "-q",
                "-f",
                pom.toString(),
                "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies"))
        .awaitSuccess();
    String address = "127.0.0.1:" + Child.freePort();
    try (Rig rig = new Rig(Map.of("bootstrap.servers", address))) {
      rig.own(
          new BrokerProcess(
              directory + "/target/dependency/*",
              directory,
              0,
              "PLAINTEXT://" + address,
              List.of(Child.freePort()),
              Map.of()));
      rig.settings.putAll(
          Map.of("multitap.presses.topic", "presses", "multitap.presses.idle", "1s"));
      rig.startService();
      Path file = Files.writeString(directory.resolve("keys"), "44 444\n");
      rig.run("send --once -f " + file).lines();
      rig.run("send --once -f " + file).lines();
      rig.await(rig.deadLetters, 1);
      rig.run("redrive -d zjw").lines();
      rig.send(Records.record("presses", "ann", "2", "dialect=zjw"));
      assertThat(rig.await(rig.output, 2))
          .map(text -> Records.text(text.value()))
          .containsExactlyInAnyOrder("HI", "A");
      assertThat(rig.run("status").out()).contains("Pending dead letters: 0");
    }
  }
}
