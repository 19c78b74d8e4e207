package dev.multitap.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.multitap.cluster.Cluster;
import dev.multitap.pipeline.Config;
import dev.multitap.pipeline.HeaderNames;
import dev.multitap.pipeline.Tagger;
import dev.multitap.testing.Records;
import dev.multitap.topics.PendingPass;
import dev.multitap.topics.Progress;
import dev.multitap.topics.Selection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RedriveIT {
  private final Rig rig = new Rig();

  @AfterEach
  void stop() throws Exception {
    rig.close();
  }

  @Test
  void anUnknownDialectIsDeadLetteredThenDefinedThenRecovered(@TempDir Path directory)
      throws IOException {
    rig.startService();
    rig.send("k", "44 444#8 666 6", "dialect=pager", "trace=1");
    ConsumerRecord<byte[], byte[]> letter = rig.await(rig.deadLetters, 1).get(0);
    assertThat(rig.run("read --dead-letters").out()).contains("UNKNOWN_DIALECT", "44 444#8 666 6");

    Path file =
        Files.writeString(
            directory.resolve("mine.toml"),
            "[dialects.pager]\nextends = 'zjw'\nkeys = { '#' = ' ' }");
    assertThat(rig.run("redrive --dry-run --dialects " + file).lines())
        .containsExactly(
            "UNKNOWN_DIALECT: 1 would succeed, 0 still failing, 0 skipped",
            "  44 444#8 666 6  ->  HI TOM");
    assertThat(rig.committed(rig.output)).isEmpty();
    assertThat(rig.run("redrive --json --dialects " + file).json().get("recovered").asInt())
        .isEqualTo(1);
    assertThat(rig.run("redrive --json --dialects " + file).json().get("recovered").asInt())
        .isZero();

    List<ConsumerRecord<byte[], byte[]>> texts = rig.await(rig.output, 1);
    assertThat(texts).map(text -> Records.text(text.value())).containsExactly("HI TOM");
    assertThat(Records.describe(texts.get(0).headers()))
        .containsExactlyInAnyOrderElementsOf(
            Records.describe(letter.headers()).stream()
                .filter(header -> !header.matches("multitap.(error|attempts).*"))
                .toList());
    assertThat(rig.run("read --dead-letters").lines()).isEmpty();
    assertThat(rig.run("read --dead-letters --json --from 1h").lines()).hasSize(1);
    assertThat(rig.committed(rig.input)).hasSize(1);
  }

  @Test
  void whatFailsOrIsSkippedStaysPendingAndWhatWasCutIsNeverDecoded() {
    rig.startService();
    rig.send("bare", "2");
    rig.send("hopeless", "2 x", "dialect=zjw");
    rig.send("cut", "2 ".repeat(600_000), "dialect=zjw");
    rig.await(rig.deadLetters, 3);

    rig.run("redrive --code bad_character --dialect zjw").lines();
    assertThat(pendingAttempts()).isEqualTo(Map.of("bare", "1", "hopeless", "2", "cut", "1"));
    rig.run("redrive --dialect zjw -X multitap.max.message.bytes=9000000").lines();
    assertThat(pendingAttempts()).isEqualTo(Map.of("hopeless", "3", "cut", "2"));
    assertThat(rig.run("read").lines()).containsExactly("A");
    rig.run("redrive -X max.request.size=20000").lines();
    assertThat(pendingAttempts()).isEqualTo(Map.of("hopeless", "4", "cut", "3"));
  }

  @Test
  void aSecondRedriveStopsTheFirst() {
    rig.createTopic(rig.deadLetters, Map.of());
    rig.send(Records.record(rig.deadLetters, "k", "2", "dialect=zjw"));
    Cluster cluster = rig.own(Cluster.connect(Config.of(rig.settings)));
    AtomicBoolean once = new AtomicBoolean();
    Progress startAnother =
        (done, total) -> {
          if (!once.getAndSet(true)) {
            rig.run("redrive").lines();
          }
        };
    assertThatThrownBy(
            () ->
                new PendingPass(cluster, Selection.ALL, false, startAnother)
                    .redrive(new Tagger(cluster.config(), cluster.config().loadDialects())))
        .hasMessageStartingWith("Another redrive has taken over");
    assertThat(rig.await(rig.output, 1)).hasSize(1);
  }

  private Map<String, String> pendingAttempts() {
    Map<String, String> attempts = new HashMap<>();
    for (String line : rig.run("read --dead-letters --json").lines()) {
      JsonNode letter = new Run(0, line, "").json();
      for (JsonNode header : letter.get("headers")) {
        if (header.get("key").asText().equals(HeaderNames.ATTEMPTS)) {
          assertThat(attempts.put(letter.get("key").asText(), header.get("value").asText()))
              .isNull();
        }
      }
    }
    return attempts;
  }
}
