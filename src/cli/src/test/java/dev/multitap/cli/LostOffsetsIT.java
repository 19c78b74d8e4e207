package dev.multitap.cli;

import static dev.multitap.cli.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.multitap.service.Service;
import dev.multitap.testing.Records;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** A service whose group Kafka has forgotten. */
@Execution(ExecutionMode.CONCURRENT)
class LostOffsetsIT {
  private final Rig rig = new Rig();

  @BeforeEach
  void decodeSomeAndForget() {
    rig.settings.putAll(Map.of("multitap.default.dialect", "zjw", "multitap.partitions", "1"));
    Service first = rig.startService();
    Stream.of("2", "x", "3", "y").forEach(keys -> rig.send("ann", keys));
    rig.await(rig.deadLetters, 2);
    first.close();
    rig.forgetOffsets();
  }

  @AfterEach
  void stop() throws Exception {
    rig.close();
  }

  @Test
  void itGoesOnWhereItWasWhateverAReplayHasWritten() {
    rig.send("ann", "4");
    rig.send("bo", "5");
    rig.run("replay --key bo --to-topic " + rig.output).lines();

    rig.startService();

    assertThat(texts(5)).containsExactly("A", "D", "J", "G", "J");
    rig.await(rig.deadLetters, 2);
  }

  @Test
  void anInputThatWasMadeAgainIsReadFromItsStart() throws Exception {
    rig.admin.deleteTopics(List.of(rig.input)).all().get();
    eventually().until(() -> !rig.admin.listTopics().names().get().contains(rig.input));
    rig.run("4\n5\n6\n7\n8\n", "send").lines();

    rig.startService();

    assertThat(texts(7)).containsExactly("A", "D", "G", "J", "M", "P", "T");
  }

  @Test
  void whereItsOutputIsGoneTheOperatorDecides() throws Exception {
    rig.admin
        .deleteRecords(Map.of(new TopicPartition(rig.output, 0), RecordsToDelete.beforeOffset(-1)))
        .all()
        .get();

    Run refused = rig.run("run");
    assertThat(refused.exitCode()).isEqualTo(2);
    assertThat(refused.err())
        .contains("--group " + rig.name + " --topic " + rig.input + " --reset-offsets");

    rig.admin
        .alterConsumerGroupOffsets(
            rig.name, Map.of(new TopicPartition(rig.input, 0), new OffsetAndMetadata(2)))
        .all()
        .get();
    rig.startService();
    assertThat(texts(1)).containsExactly("D");
  }

  private List<String> texts(int count) {
    return rig.await(rig.output, count).stream().map(text -> Records.text(text.value())).toList();
  }
}
