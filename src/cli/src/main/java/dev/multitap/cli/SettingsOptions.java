package dev.multitap.cli;

import dev.multitap.pipeline.Config;
import dev.multitap.pipeline.SettingsException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that every command with settings shares. */
final class SettingsOptions {
  @Option(
      names = "--bootstrap-server",
      paramLabel = "HOST:PORT",
      order = 90,
      description = "The Kafka cluster. Default: localhost:9092.")
  private @Nullable String bootstrapServer;

  @Option(
      names = "--config",
      paramLabel = "FILE",
      order = 91,
      description = "A properties file of settings.")
  private @Nullable Path file;

  @Option(
      names = "-X",
      paramLabel = "KEY=VALUE",
      order = 92,
      description = "One setting, Multitap's or Kafka's.")
  private Map<String, String> overrides = new HashMap<>();

  @Option(
      names = "--dialects",
      paramLabel = "FILE",
      order = 93,
      description = "A TOML file of your own dialects.")
  private @Nullable Path dialects;

  /** Sets what a flag of the command itself stands for. */
  void set(String key, String value) {
    overrides.put(key, value);
  }

  boolean namesCluster() {
    return bootstrapServer != null;
  }

  Config load(Console console) {
    overrides.forEach(
        (key, value) -> {
          // The rest of the line, password and all, would be taken for keys, and printed or sent.
          if (key.endsWith("sasl.jaas.config") && value.matches("[\\w.]+")) {
            throw new SettingsException(
                "-X " + key + " ends at its first blank; put the whole setting in quotes.");
          }
        });
    if (bootstrapServer != null) {
      set("bootstrap.servers", bootstrapServer);
    }
    if (dialects != null) {
      set("multitap.dialects.file", dialects.toString());
    }
    return Config.load(overrides, console.environment, file);
  }
}
