package dev.multitap.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.multitap.keypad.Rejection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
  @Test
  void flagsWinOverTheEnvironmentWhichWinsOverTheFile(@TempDir Path directory) throws IOException {
    Path file =
        Files.writeString(
            directory.resolve("my.properties"),
            "\uFEFFmultitap.dlq.topic = file \r\n\r\n"
                + "multitap.input.topic=file2\r\n"
                + "multitap.output.topic=file3");
    Map<String, String> environment =
        Map.of(
            "MULTITAP_INPUT_TOPIC",
            "env",
            "MULTITAP_OUTPUT_TOPIC",
            "env2",
            "MULTITAP_BOOTSTRAP_SERVERS",
            "there:1");
    Settings settings = Settings.load(Map.of("multitap.output.topic", "flag"), environment, file);
    assertThat(List.of(settings.deadLetterTopic(), settings.inputTopic(), settings.outputTopic()))
        .containsExactly("file", "env", "flag");
    assertThat(settings.kafka())
        .containsEntry("bootstrap.servers", "there:1")
        .containsEntry("processing.guarantee", "exactly_once_v2")
        .doesNotContainKey("multitap.input.topic");
  }

  @Test
  void theLibrarySeesTheDialectsAsTheyAreSet() {
    Settings settings =
        Settings.of(Map.of("multitap.default.dialect", "nokia", "multitap.max.message.bytes", "4"));
    assertThat(settings.defaultDialect())
        .hasValueSatisfying(dialect -> assertThat(dialect).hasToString("nokia"));
    assertThat(settings.maxMessageBytes()).isEqualTo(4);
    assertThat(settings.dialects().get("zjw").decode("44 444")).isInstanceOf(Rejection.class);
  }

  @ParameterizedTest
  @CsvSource({
    "multitap.input.topics, a, the nearest is multitap.input.topic",
    "Multitap.Partitions, 2, There is no setting",
    "multitap.format, avro, 'must be text, json, connect or registry'",
    "multitap.format, registry, needs schema.registry.url",
    "multitap.pattern, (?P<keys>, is not a pattern",
    "multitap.pattern, [0-9]+, needs one group",
    "multitap.pattern, (?P<press>.), a record is a whole message",
    "multitap.where, sms, takes FIELD=PATTERN",
    "multitap.where, type=sms, this format has only keys",
    "multitap.presses.topic, multitap-input, a topic of presses or of previews yet another",
    "multitap.partitions, 0, must be a whole number",
    "multitap.output.topic, multitap-input, three different names",
    "multitap.dlq.topic, a b, must be a topic's name",
    "multitap.default.dialect, nokya, did you mean nokia?"
  })
  void aWrongSettingIsRefusedAtOnce(String key, String value, String message) {
    assertThatThrownBy(() -> Settings.of(Map.of(key, value))).hasMessageContaining(message);
  }

  @Test
  void aMistypedVariableIsRefusedButThoseOfKubernetesPass() {
    assertThatThrownBy(() -> Settings.load(Map.of(), Map.of("MULTITAP_DIALECT_FILE", "x"), null))
        .hasMessageContaining("multitap.dialects.file");
    assertThat(
            Settings.load(
                    Map.of(),
                    Map.of("MULTITAP_PORT", "tcp://x:1", "MULTITAP_SERVICE_HOST", "x"),
                    null)
                .inputTopic())
        .isEqualTo("multitap-input");
  }

  @Test
  void aPatternWhoseBackslashesAFileWouldDropIsRefused(@TempDir Path directory) throws IOException {
    Path file = Files.writeString(directory.resolve("a"), "multitap.pattern=(?P<keys>\\d+)");
    assertThatThrownBy(() -> Settings.load(Map.of(), Map.of(), file))
        .hasMessageContaining("double each one");
    Files.writeString(file, "#multitap.pattern=\\d\nmultitap.pattern=(?P<keys>\\\\d+)");
    assertThat(SettingValues.merge(Map.of(), Map.of(), file))
        .containsEntry("multitap.pattern", "(?P<keys>\\d+)");
  }

  @Test
  void theTextCannotGoWhereTheKeysAre() {
    assertThatThrownBy(
            () -> Settings.of(Map.of("multitap.format", "json", "multitap.keys.field", "/text/a")))
        .isInstanceOf(SettingsException.class)
        .hasMessageContaining("cannot both be read and get the text");
  }
}
