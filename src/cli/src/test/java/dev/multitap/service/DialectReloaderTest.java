package dev.multitap.service;

import static org.assertj.core.api.Assertions.assertThat;

import dev.multitap.pipeline.Config;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DialectReloaderTest {
  @Test
  void aChangedListIsTakenAndAFaultyOneIsNot(@TempDir Path directory) throws IOException {
    Path list = Files.writeString(directory.resolve("list"), "name\nAnn");
    Path file =
        Files.writeString(
            directory.resolve("mine.toml"),
            "[dialects.a]\nextends='lookup'\nlist='list'\nspell=['name']");
    List<String> answers = new ArrayList<>();
    DialectReloader reloader =
        new DialectReloader(
            Config.of(Map.of("multitap.dialects.file", file.toString())),
            file,
            new SimpleMeterRegistry(),
            fresh -> answers.add(fresh.dialects().get("a").decode("2").toString()));

    for (String version : List.of("name\nBo", "name\n\"Cyril", "name\nCarla\n\n")) {
      Files.writeString(list, version);
      for (int second = 0; second < 3; second++) {
        reloader.look();
      }
    }
    assertThat(answers).containsExactly("Ann", "Bo", "Carla");
  }
}
