package dev.multitap.cli;

import dev.multitap.pipeline.Config;
import dev.multitap.pipeline.SettingsException;
import dev.multitap.service.Service;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "run",
    description = "Run the service. It creates the topics that are missing.",
    footer = {
      "  multitap run --embedded",
      "  multitap run --bootstrap-server kafka:9092 --http 0.0.0.0:8080"
    })
final class RunCommand extends Subcommand {
  @Option(names = "--embedded", description = "Start a broker in this process, and use it.")
  private boolean embedded;

  @Option(
      names = "--http",
      paramLabel = "HOST:PORT",
      description = "Serve /health/live, /health/ready and /metrics.")
  private @Nullable String http;

  @Mixin private BrokerOptions broker;
  @Mixin private SettingsOptions options;

  @Override
  int run() throws IOException {
    if (embedded ? options.namesCluster() : broker.given()) {
      throw new SettingsException(
          "Use either --embedded, with --port and --data-dir, or --bootstrap-server.");
    }
    if (http != null) {
      options.set("multitap.http", http);
    }
    Logging.showTimes();
    Config config = options.load(console);
    try (Lifetime lifetime = new Lifetime(true)) {
      if (embedded) {
        // A faulty dialect file should not wait for the broker to start.
        config.loadDialectsQuietly();
        options.set("bootstrap.servers", lifetime.own(broker.start(console)).address());
        config = options.load(console);
      }
      Service service = lifetime.own(new Service(config));
      service.start();
      service.await();
    }
    return ExitCode.SUCCESS;
  }
}
