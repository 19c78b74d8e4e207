package dev.multitap.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.multitap.batch.RecordJson;
import dev.multitap.envelope.JsonErrors;
import dev.multitap.pipeline.Outcome;
import dev.multitap.topics.PendingReport;
import dev.multitap.topics.PendingReport.Fate;
import dev.multitap.topics.PendingReport.Group;
import dev.multitap.topics.PendingReport.Sample;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Prints the report of {@code redrive} or {@code discard}.
 *
 * @param fates those that the command can give a letter
 */
record PendingPrinter(
    Console console, RecordPrinter values, boolean json, boolean dryRun, List<Fate> fates) {
  void print(PendingReport report) {
    if (json) {
      ObjectNode totals = withCounts(Json.object().put("dryRun", dryRun), report.totals());
      if (fates.contains(Fate.RECOVERED)) {
        totals.put("deleted", report.deleted());
      }
      ObjectNode codes = totals.putObject("codes");
      report.byCode().forEach((code, group) -> fill(codes.putObject(code), group));
      console.print(Json.line(totals));
    } else {
      report.byCode().forEach(this::print);
    }
    if (report.deleted() > 0) {
      console.note(
          "Skipped for good, because the input has since deleted their keys: "
              + report.deleted()
              + " dead letters.");
    }
    SelectionOptions.noteOtherPipelines(console, report.ofOtherPipelines());
    console.note(
        (dryRun ? "Dry run, nothing written. In all: " : "In all: ")
            + describe(report.totals())
            + ".");
  }

  private void print(String code, Group group) {
    console.print(code + ": " + describe(group.counts()));
    for (Sample sample : group.samples()) {
      String result =
          sample.outcome() instanceof Outcome.DeadLetter letter
              ? Printable.line(letter.rejection().code() + ": " + letter.rejection().message())
              : values.preview(sample.outcome().value(), sample.outcome().headers());
      console.print(
          "  "
              + values.preview(sample.letter().value(), sample.letter().headers())
              + "  ->  "
              + result);
    }
  }

  private String describe(Map<Fate, Long> counts) {
    return fates.stream()
        .map(
            fate ->
                counts.getOrDefault(fate, 0L)
                    + switch (fate) {
                      case RECOVERED -> dryRun ? " would succeed" : " recovered";
                      case FAILED -> " still failing";
                      case DISCARDED -> dryRun ? " would be discarded" : " discarded";
                      case SKIPPED -> " skipped";
                    })
        .collect(Collectors.joining(", "));
  }

  private ObjectNode withCounts(ObjectNode object, Map<Fate, Long> counts) {
    fates.forEach(
        fate -> object.put(fate.name().toLowerCase(Locale.ROOT), counts.getOrDefault(fate, 0L)));
    return object;
  }

  private void fill(ObjectNode object, Group group) {
    withCounts(object, group.counts());
    if (fates.contains(Fate.RECOVERED)) {
      ArrayNode samples = object.putArray("samples");
      for (Sample sample : group.samples()) {
        ObjectNode entry =
            samples.addObject().set("input", RecordJson.bytes(sample.letter().value()));
        values.withJson(entry, "inputJson", sample.letter().value(), sample.letter().headers());
        if (sample.outcome() instanceof Outcome.DeadLetter letter) {
          entry.set("error", JsonErrors.of(letter.rejection(), 0));
        } else {
          entry.set("text", RecordJson.bytes(sample.outcome().value()));
          values.withJson(entry, "textJson", sample.outcome().value(), sample.outcome().headers());
        }
      }
    }
  }
}
