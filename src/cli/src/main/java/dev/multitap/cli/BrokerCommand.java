package dev.multitap.cli;

import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "broker",
    description = "Run the embedded Kafka broker alone.",
    footer = "  multitap broker --port 9092 --data-dir ./data")
final class BrokerCommand extends Subcommand {
  @Mixin private BrokerOptions broker;

  @Override
  int run() throws IOException {
    try (Lifetime lifetime = new Lifetime(true)) {
      lifetime.own(broker.start(console)).await();
    }
    return ExitCode.SUCCESS;
  }
}
