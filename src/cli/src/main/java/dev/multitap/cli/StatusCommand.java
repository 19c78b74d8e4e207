package dev.multitap.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.multitap.cluster.Cluster;
import dev.multitap.topics.Status;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "status",
    description = "Show the running instances, the lag and the pending dead letters.",
    footer = {"  multitap status --json", "  multitap status --by app"})
final class StatusCommand extends Subcommand {
  @Option(names = "--json", description = "Print one JSON object.")
  private boolean json;

  @Option(
      names = "--by",
      paramLabel = "HEADER",
      description = "Also count the pending dead letters by this header's value.")
  private @Nullable String header;

  @Mixin private SettingsOptions options;

  @Override
  int run() {
    Status status;
    try (Cluster cluster = Cluster.connect(options.load(console));
        ProgressDisplay progress = new ProgressDisplay("Counting", false)) {
      status = Status.of(cluster, header, progress);
    }
    SelectionOptions.noteOtherPipelines(console, status.ofOtherPipelines());
    if (json) {
      ObjectNode fields = Json.MAPPER.valueToTree(status);
      fields.remove("ofOtherPipelines");
      if (header == null) {
        fields.remove("pendingBy");
      }
      console.print(Json.line(fields));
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
                  + instance.partitions()
                  + (instance.pressPartitions().isEmpty()
                      ? ""
                      : ", of presses " + instance.pressPartitions())));
    }
    printCounts("Lag", "partition ", status.lag());
    if (!status.pressLag().isEmpty()) {
      printCounts("Lag of presses", "partition ", status.pressLag());
    }
    printCounts("Pending dead letters", "", status.pending());
    if (header != null) {
      printCounts("By " + Printable.line(header), "", status.pendingBy());
    }
    return ExitCode.SUCCESS;
  }

  private void printCounts(String title, String label, Map<?, Long> counts) {
    console.print(title + ": " + counts.values().stream().mapToLong(Long::longValue).sum());
    counts.forEach(
        (key, count) ->
            console.print(
                String.format(Locale.ROOT, "  %-18s %d", Printable.line(label + key), count)));
  }
}
