package dev.multitap.cli;

import dev.multitap.cluster.Cluster;
import dev.multitap.envelope.FormatSpec;
import dev.multitap.keypad.ErrorCode;
import dev.multitap.pipeline.SettingsException;
import dev.multitap.topics.PendingPass;
import dev.multitap.topics.PendingReport;
import dev.multitap.topics.PendingReport.Fate;
import dev.multitap.topics.Selection;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "discard",
    description = "Stop counting dead letters as pending. Nothing is deleted.",
    footer = {
      "  multitap discard --header app=load-test --dry-run",
      "  multitap discard --code EMPTY_MESSAGE --to 7d"
    })
final class DiscardCommand extends Subcommand {
  @Option(names = "--all", description = "Discard every pending dead letter.")
  private boolean all;

  @Option(names = "--dry-run", description = "Write nothing, and say what would happen.")
  private boolean dryRun;

  @Option(
      names = "--code",
      paramLabel = "CODE",
      description = "Only the dead letters with this error code.")
  private @Nullable ErrorCode code;

  @Option(names = "--json", description = "Print the counts as one JSON object.")
  private boolean json;

  @Mixin private SelectionOptions records;
  @Mixin private SettingsOptions options;

  @Override
  int run() {
    Selection selection = records.selection(code);
    if (all != selection.equals(Selection.ALL)) {
      throw new SettingsException(
          "Either select dead letters with --code, --key, --header, --from or --to, or give"
              + " --all.");
    }
    PendingReport report;
    try (Cluster cluster = Cluster.connect(options.load(console));
        ProgressDisplay progress = new ProgressDisplay("Discarding", false)) {
      report = new PendingPass(cluster, selection, dryRun, progress).discard();
    }
    new PendingPrinter(
            console,
            new RecordPrinter(console, FormatSpec.BARE.format()),
            json,
            dryRun,
            List.of(Fate.DISCARDED, Fate.SKIPPED))
        .print(report);
    return ExitCode.SUCCESS;
  }
}
