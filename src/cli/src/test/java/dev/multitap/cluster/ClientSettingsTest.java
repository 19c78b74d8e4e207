package dev.multitap.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.multitap.pipeline.Config;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ClientSettingsTest {
  @Test
  void commandsNeverReadAbortedRecords() {
    assertThat(
            ClientSettings.consumer(
                Config.of(Map.of("consumer.isolation.level", "read_uncommitted"))))
        .containsEntry("isolation.level", "read_committed");
  }

  @Test
  void onlyCommandsGiveUpOnACommit() {
    Config settings = Config.of(Map.of("max.block.ms", "5000"));
    assertThat(ClientSettings.producer(settings, 1 << 20)).containsEntry("max.block.ms", "5000");
    assertThat(settings.kafka().streams()).containsEntry("producer.max.block.ms", "31536000000");
  }

  @Test
  void aClientsPrefixWinsForThatClientAlone() {
    Config settings = Config.of(Map.of("client.id", "all", "producer.client.id", "writer"));
    assertThat(ClientSettings.producer(settings, 1 << 20)).containsEntry("client.id", "writer");
    assertThat(ClientSettings.consumer(settings)).containsEntry("client.id", "all");
  }
}
