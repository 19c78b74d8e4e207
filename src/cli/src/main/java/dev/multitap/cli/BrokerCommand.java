package dev.multitap.cli;

import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "broker",
    description = "Run the embedded Kafka broker alone.",
    footer = "  multitap broker --port 9092 --data-dir ./data")
final class BrokerCommand implements Callable<Integer> {
  @ParentCommand private Main main;
  @Mixin private BrokerOptions broker;

  @Override
  public Integer call() throws IOException {
    try (Lifetime lifetime = new Lifetime(true)) {
      lifetime.own(broker.start(main.console)).await();
    }
    return ExitCode.SUCCESS;
  }
}
