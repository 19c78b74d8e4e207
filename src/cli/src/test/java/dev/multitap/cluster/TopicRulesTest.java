package dev.multitap.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.junit.jupiter.api.Test;

class TopicRulesTest {
  @Test
  void theLimitOnTimestampsOfOlderBrokersCounts() {
    Config old =
        new Config(
            List.of(
                new ConfigEntry("cleanup.policy", "delete"),
                new ConfigEntry("retention.ms", "-1"),
                new ConfigEntry("max.message.bytes", "9000"),
                new ConfigEntry("message.timestamp.difference.max.ms", "1000")));
    assertThat(TopicRules.of(old))
        .isEqualTo(new TopicRules(9000, false, true, Long.MAX_VALUE, 1000, false));
  }
}
