package dev.multitap.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.multitap.pipeline.HeaderNames;
import dev.multitap.testing.Records;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the guide "Dial by name" on a real broker, with each of its three kinds of event. */
class DialByNameIT {
  private static final String KEYS = "764842";

  @TempDir Path directory;

  @Test
  void bareKeysNarrowTheList() throws Exception {
    follow(null, (KEYS + "#").chars().mapToObj(Character::toString).toList());
  }

  @Test
  void asteriskMayRepeatAPressEvenAfterTheHangUp() throws Exception {
    String event =
        "{\"type\":\"%s\",\"timestamp\":\"2024-03-03T10:00:0%d.%03d+0000\",\"digit\":\"%s\",\"channel\":{\"id\":\"1.2\"}}";
    List<String> events = new ArrayList<>(List.of(event.formatted("StasisStart", 0, 0, "")));
    for (int i = 0; i < KEYS.length(); i++) {
      events.add(event.formatted("ChannelDtmfReceived", i, 100, KEYS.charAt(i)));
      events.add(event.formatted("ChannelDtmfReceived", i, 120, KEYS.charAt(i)));
    }
    events.add(events.size() - 1, event.formatted("StasisEnd", 9, 0, ""));
    follow("Asterisk's ARI", events);
  }

  @Test
  void twilioMayDeliverAnEventTwice() throws Exception {
    List<String> events =
        new ArrayList<>(List.of("{\"event\":\"media\",\"sequenceNumber\":\"1\"}"));
    for (int i = 0; i < 2 * KEYS.length(); i++) {
      events.add(
          "{\"event\":\"dtmf\",\"streamSid\":\"MZ1\",\"sequenceNumber\":\"%d\",\"dtmf\":{\"track\":\"inbound_track\",\"digit\":\"%s\"}}"
              .formatted(i / 2 + 2, KEYS.charAt(i / 2)));
    }
    events.add("{\"event\":\"stop\",\"sequenceNumber\":\"9\"}");
    follow("Twilio's media streams", events);
  }

  private void follow(String recipe, List<String> events) throws Exception {
    String guide = Files.readString(Path.of("docs/guides/dial-by-name.md"));
    Files.writeString(directory.resolve("staff.csv"), block(guide, "csv"));
    Files.writeString(directory.resolve("staff.toml"), block(guide, "toml"));
    String settings =
        block(guide, "properties")
            + (recipe == null
                ? ""
                : block(StringUtils.substringAfter(guide, "## " + recipe), "properties"));
    try (Rig rig = new Rig()) {
      settings
          .lines()
          .map(line -> line.split("=", 2))
          .forEach(pair -> rig.settings.put(pair[0], pair[1]));
      rig.settings.compute(
          "multitap.dialects.file", (key, file) -> directory.resolve(file).toString());
      String presses =
          rig.settings.compute("multitap.presses.topic", (key, topic) -> rig.name + topic);
      String previews =
          rig.settings.compute("multitap.presses.preview.topic", (key, topic) -> rig.name + topic);
      rig.startService();
      // A service that is still starting is behind, and writes no previews.
      rig.send(Records.record(presses, null, "no sender"));
      rig.await(rig.deadLetters, 1);
      try (var producer = rig.producer(Map.of())) {
        events.forEach(event -> producer.send(Records.record(presses, "call-2", event)));
      }

      ConsumerRecord<byte[], byte[]> answer = rig.await(rig.output, 1).get(0);
      assertThat(guide).contains("`" + new String(answer.value(), UTF_8) + "`");
      assertThat(Records.describe(answer.headers()))
          .contains(
              "multitap.matches=[{\"First\":\"Ann\",\"Last\":\"Smith\",\"Extension\":\"101\"}]");
      List<String> counts =
          rig.committed(previews).stream()
              .map(
                  preview ->
                      new String(
                          preview.headers().lastHeader(HeaderNames.MATCH_COUNT).value(), UTF_8))
              .toList();
      assertThat(counts).hasSize(KEYS.length());
      assertThat(Pattern.compile("\\| `(\\d+)` \\| (\\d)").matcher(guide).results())
          .hasSize(3)
          .allMatch(
              row ->
                  KEYS.startsWith(row.group(1))
                      && counts.get(row.group(1).length() - 1).equals(row.group(2)));
    }
  }

  private static String block(String page, String language) {
    return StringUtils.substringBetween(page, "```" + language + "\n", "```");
  }
}
