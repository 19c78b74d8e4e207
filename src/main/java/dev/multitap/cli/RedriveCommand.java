package dev.multitap.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.multitap.cluster.Cluster;
import dev.multitap.keypad.Dialect;
import dev.multitap.keypad.ErrorCode;
import dev.multitap.pipeline.Outcome;
import dev.multitap.pipeline.Settings;
import dev.multitap.topics.Redrive;
import dev.multitap.topics.Selection;
import dev.multitap.topics.SettlementReport;
import dev.multitap.topics.SettlementReport.Group;
import dev.multitap.topics.SettlementReport.Sample;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "redrive",
    description = "Decode the pending dead letters again, losing and doubling none.",
    footer = {
      "  multitap redrive --dry-run --dialects mine.toml",
      "  multitap redrive --code MISSING_DIALECT --dialect zjw"
    })
final class RedriveCommand implements Callable<Integer> {
  @ParentCommand private Main main;

  @Option(names = "--dry-run", description = "Write nothing, and say what would happen.")
  private boolean dryRun;

  @Option(
      names = "--code",
      paramLabel = "CODE",
      description = "Try only the dead letters with this error code.")
  private @Nullable ErrorCode code;

  @Option(
      names = {"-d", "--dialect"},
      paramLabel = "D",
      description = "Read them in this dialect, whatever their header.")
  private @Nullable String dialectName;

  @Option(names = "--json", description = "Print the report as one JSON object.")
  private boolean json;

  @Mixin private SelectionOptions records;
  @Mixin private SettingsOptions options;

  @Override
  public Integer call() {
    Console console = main.console;
    Settings settings = options.load(console);
    Dialect dialect = dialectName == null ? null : settings.dialects().get(dialectName);
    Selection selection = records.selection(code);
    SettlementReport report;
    try (Cluster cluster = Cluster.connect(settings);
        ProgressDisplay progress = new ProgressDisplay("Redriving", false)) {
      Redrive redrive = new Redrive(cluster, selection, dialect);
      report = dryRun ? redrive.preview(progress) : redrive.run(progress);
    }
    long recovered = report.sum(Group::recovered);
    long failed = report.sum(Group::failed);
    long skipped = report.sum(Group::skipped);
    if (json) {
      ObjectNode totals = counts(Json.object().put("dryRun", dryRun), recovered, failed, skipped);
      ObjectNode codes = totals.putObject("codes");
      report.byCode().forEach((name, group) -> fill(codes.putObject(name), group));
      console.print(Json.line(totals));
    } else {
      report.byCode().forEach(this::print);
    }
    SelectionOptions.noteOtherPipelines(console, report.ofOtherPipelines());
    console.note(
        (dryRun ? "Dry run, nothing written. In all: " : "In all: ")
            + counts(recovered, failed, skipped)
            + ".");
    return ExitCode.SUCCESS;
  }

  private void print(String name, Group group) {
    main.console.print(name + ": " + counts(group.recovered(), group.failed(), group.skipped()));
    for (Sample sample : group.samples()) {
      String result =
          sample.outcome() instanceof Outcome.DeadLetter letter
              ? Printable.line(letter.rejection().code() + ": " + letter.rejection().message())
              : Printable.preview(sample.outcome().value());
      main.console.print("  " + Printable.preview(sample.letter().value()) + "  ->  " + result);
    }
  }

  private String counts(long recovered, long failed, long skipped) {
    return recovered
        + (dryRun ? " would succeed, " : " recovered, ")
        + failed
        + " still failing, "
        + skipped
        + " skipped";
  }

  private static ObjectNode counts(ObjectNode json, long recovered, long failed, long skipped) {
    return json.put("recovered", recovered).put("failed", failed).put("skipped", skipped);
  }

  private static void fill(ObjectNode json, Group group) {
    ArrayNode samples =
        counts(json, group.recovered(), group.failed(), group.skipped()).putArray("samples");
    for (Sample sample : group.samples()) {
      ObjectNode entry =
          samples.addObject().set("input", RecordJson.bytes(sample.letter().value()));
      if (sample.outcome() instanceof Outcome.DeadLetter letter) {
        entry.set("error", Json.error(letter.rejection(), 0));
      } else {
        entry.set("text", RecordJson.bytes(sample.outcome().value()));
      }
    }
  }
}
