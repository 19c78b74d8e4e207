package dev.multitap.cli;

import static dev.multitap.cli.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the shipped alerts, dashboard and runbook to what the service really reports. */
class MonitoringIT {
  private static final Pattern METRIC =
      Pattern.compile("\\b(?:multitap|jvm|process|kafka)_[a-z_]+");

  @Test
  void everyMetricThatIsQueriedOrDocumentedIsServed(@TempDir Path directory) throws Exception {
    try (Rig rig = new Rig()) {
      int port = rig.serveHttp();
      rig.settings.put(
          "multitap.dialects.file", Files.createFile(directory.resolve("mine.toml")).toString());
      rig.startService();
      for (String file :
          List.of("config/alerts.yaml", "config/grafana.json", "docs/operating.md")) {
        List<String> names =
            METRIC
                .matcher(Files.readString(Path.of(file)))
                .results()
                .map(MatchResult::group)
                .toList();
        assertThat(names).isNotEmpty();
        eventually()
            .untilAsserted(
                () -> {
                  // Micrometer makes the metric of pauses at the first collection.
                  System.gc();
                  assertThat(
                          Rig.httpBody(port, "/metrics").lines().map(line -> line.split("[{ ]")[0]))
                      .as(file)
                      .containsAll(names);
                });
      }
    }
  }

  @Test
  void everyAlertIsInTheRunbook() throws IOException {
    List<String> alerts =
        new YAMLMapper().readTree(new File("config/alerts.yaml")).findValuesAsText("alert");
    assertThat(alerts)
        .isNotEmpty()
        .allSatisfy(
            alert ->
                assertThat(Path.of("docs/operating.md")).content().contains("### " + alert + "\n"));
  }
}
