package dev.multitap.cli;

import dev.multitap.cluster.Cluster;
import dev.multitap.topics.Status;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "status",
    description = "Show the running instances, the lag and the pending dead letters.",
    footer = "  multitap status --json")
final class StatusCommand implements Callable<Integer> {
  @ParentCommand private Main main;

  @Option(names = "--json", description = "Print one JSON object.")
  private boolean json;

  @Mixin private SettingsOptions options;

  @Override
  public Integer call() {
    Console console = main.console;
    Status status;
    try (Cluster cluster = Cluster.connect(options.load(console));
        ProgressDisplay bar = new ProgressDisplay("Counting", false)) {
      status = Status.of(cluster, bar);
    }
    if (json) {
      console.print(Json.line(Json.MAPPER.valueToTree(status)));
      return ExitCode.SUCCESS;
    }
    console.print("Instances: " + status.instances().size());
    for (Status.Instance instance : status.instances()) {
      console.print(
          Printable.line(
              "  "
                  + instance.id()
                  + " on "
                  + instance.host()
                  + ", partitions "
                  + instance.partitions()));
    }
    printCounts("Lag", "partition ", status.lag());
    printCounts("Pending dead letters", "", status.pending());
    return ExitCode.SUCCESS;
  }

  private void printCounts(String title, String label, Map<?, Long> counts) {
    main.console.print(title + ": " + counts.values().stream().mapToLong(Long::longValue).sum());
    counts.forEach(
        (key, count) ->
            main.console.print(String.format(Locale.ROOT, "  %-18s %d", label + key, count)));
  }
}
