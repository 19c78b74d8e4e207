package dev.multitap.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.multitap.cluster.Cluster;
import dev.multitap.keypad.ErrorCode;
import dev.multitap.pipeline.SettingsException;
import dev.multitap.topics.Discard;
import dev.multitap.topics.Selection;
import dev.multitap.topics.SettlementReport;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "discard",
    description = "Stop counting dead letters as pending. Nothing is deleted.",
    footer = {
      "  multitap discard --header app=load-test --dry-run",
      "  multitap discard --code EMPTY_MESSAGE --to 7d"
    })
final class DiscardCommand implements Callable<Integer> {
  @ParentCommand private Main main;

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
  public Integer call() {
    Console console = main.console;
    Selection selection = records.selection(code);
    if (all != selection.equals(Selection.ALL)) {
      throw new SettingsException(
          "Either select dead letters with --code, --key, --header, --from or --to, or give"
              + " --all.");
    }
    SettlementReport report;
    try (Cluster cluster = Cluster.connect(options.load(console));
        ProgressDisplay progress = new ProgressDisplay("Discarding", false)) {
      Discard discard = new Discard(cluster, selection);
      report = dryRun ? discard.preview(progress) : discard.run(progress);
    }
    long discarded = report.sum(SettlementReport.Group::discarded);
    long skipped = report.sum(SettlementReport.Group::skipped);
    if (json) {
      ObjectNode counts =
          Json.object().put("dryRun", dryRun).put("discarded", discarded).put("skipped", skipped);
      ObjectNode codes = counts.putObject("codes");
      report
          .byCode()
          .forEach(
              (name, group) ->
                  codes
                      .putObject(name)
                      .put("discarded", group.discarded())
                      .put("skipped", group.skipped()));
      console.print(Json.line(counts));
    } else {
      report
          .byCode()
          .forEach(
              (name, group) ->
                  console.print(name + ": " + counts(group.discarded(), group.skipped())));
    }
    SelectionOptions.noteOtherPipelines(console, report.ofOtherPipelines());
    console.note(
        (dryRun ? "Dry run, nothing written. In all: " : "In all: ")
            + counts(discarded, skipped)
            + ".");
    return ExitCode.SUCCESS;
  }

  private String counts(long discarded, long skipped) {
    return discarded + (dryRun ? " would be discarded, " : " discarded, ") + skipped + " skipped";
  }
}
