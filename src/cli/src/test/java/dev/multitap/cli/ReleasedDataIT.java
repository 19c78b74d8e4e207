package dev.multitap.cli;

import static dev.multitap.cli.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.multitap.keypad.Dialects;
import dev.multitap.testing.Records;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Opens what release 1.0.0 stored. The files were made by that release, and must never change. */
class ReleasedDataIT {
  private static final Path FILES = Path.of("src/cli/src/test/resources/release-1.0.0");

  @ParameterizedTest
  @CsvSource({
    "beeper, 6 2222 55 2#21222, MĄKA AC",
    "space-on-1, 2 22, XY",
    "tickets, 843 4663 47 4663, THE HOOD IS GONE"
  })
  void itsDialectFileAndModelReadAsTheyDid(String dialect, String keys, String text) {
    assertThat(Dialects.builtIn().with(FILES.resolve("dialects.toml")).get(dialect).decode(keys))
        .hasToString(text);
  }

  @Test
  void redriveGoesOnFromItsMarks() throws Exception {
    try (Rig rig = new Rig()) {
      rig.settings.put("multitap.input.topic", "multitap-input");
      rig.createTopic(rig.deadLetters, Map.of());
      rig.createTopic(rig.deadLetters + "-redrive", Map.of("cleanup.policy", "compact"));
      restore(rig, "dead-letters.jsonl", rig.deadLetters, key -> key);
      String id =
          rig.admin
              .describeTopics(List.of(rig.deadLetters))
              .allTopicNames()
              .get()
              .get(rig.deadLetters)
              .topicId()
              .toString();
      restore(
          rig,
          "redrive-marks.jsonl",
          rig.deadLetters + "-redrive",
          key -> id + key.substring(key.indexOf('/')));

      eventually()
          .untilAsserted(
              () -> assertThat(rig.run("read --dead-letters --json").lines()).hasSize(2));
      assertThat(rig.run("redrive --dialect zjw").err()).contains("1 recovered, 1 still failing");
      assertThat(rig.run("read --json").json().get("key").asText()).isEqualTo("bare");
      assertThat(rig.run("read --dead-letters --json").out())
          .contains("hopeless", "\"multitap.attempts\",\"value\":\"3\"");
    }
  }

  /** Each record gets its old offset, because each gap was the marker of one transaction. */
  private static void restore(Rig rig, String file, String topic, UnaryOperator<String> keys)
      throws IOException {
    try (var producer = rig.producer(Map.of("transactional.id", topic + "-restore"))) {
      producer.initTransactions();
      producer.beginTransaction();
      long next = 0;
      for (String line : Files.readAllLines(FILES.resolve(file))) {
        JsonNode saved = new Run(0, line, "").json();
        if (saved.get("offset").asLong() > next) {
          producer.commitTransaction();
          producer.beginTransaction();
        }
        next = saved.get("offset").asLong() + 1;
        var record =
            new ProducerRecord<>(
                topic,
                0,
                Records.bytes(keys.apply(saved.get("key").asText())),
                Records.bytes(saved.get("value").asText()));
        saved
            .get("headers")
            .forEach(
                header ->
                    record
                        .headers()
                        .add(
                            header.get("key").asText(),
                            Records.bytes(header.get("value").asText())));
        producer.send(record);
      }
      producer.commitTransaction();
    }
  }
}
