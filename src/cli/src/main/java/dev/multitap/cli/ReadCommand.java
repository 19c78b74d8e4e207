package dev.multitap.cli;

import static java.util.Objects.requireNonNullElse;

import dev.multitap.cluster.Cluster;
import dev.multitap.files.Place;
import dev.multitap.keypad.ErrorCode;
import dev.multitap.pipeline.Config;
import dev.multitap.pipeline.HeaderNames;
import dev.multitap.pipeline.SettingsException;
import dev.multitap.topics.PendingLetters;
import dev.multitap.topics.Selection;
import dev.multitap.topics.TopicScan;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "read",
    description = "Print the decoded texts, or another of the topics.",
    footer = {
      "  multitap read --from 15m",
      "  multitap read --follow --json",
      "  multitap read --format csv > texts.csv",
      "  multitap read --dead-letters"
    })
final class ReadCommand extends Subcommand {
  @Option(names = "--input", description = "Read the input topic.")
  private boolean input;

  @Option(
      names = "--dead-letters",
      description = "Read the pending dead letters; with --from, all on their topic.")
  private boolean deadLetters;

  @Option(names = "--follow", description = "Keep waiting for new records.")
  private boolean follow;

  @Option(names = "--json", description = "Print each whole record as a line of JSON.")
  private boolean json;

  @Option(
      names = "--format",
      paramLabel = "csv",
      description = "Print a table of the keys, texts, dialects, confidences and origins.")
  private @Nullable String format;

  @Option(
      names = "--code",
      paramLabel = "CODE",
      description = "Only the dead letters with this error code.")
  private @Nullable ErrorCode code;

  @Mixin private SelectionOptions records;
  @Mixin private SettingsOptions options;

  private long count;

  @Override
  int run() {
    if (input && deadLetters) {
      throw new SettingsException("Choose one of --input and --dead-letters.");
    }
    if (code != null && !deadLetters) {
      throw new SettingsException("--code selects dead letters; add --dead-letters.");
    }
    if (format != null && (!format.equalsIgnoreCase("csv") || json || input || deadLetters)) {
      throw new SettingsException(
          "--format takes only csv, which prints the texts, and so goes with none of --json,"
              + " --input and --dead-letters.");
    }
    Config config = options.load(console);
    Selection selection = records.selection(code);
    String topic =
        input ? config.inputTopic() : deadLetters ? config.deadLetterTopic() : config.outputTopic();
    try (Cluster cluster = Cluster.connect(config);
        ProgressDisplay progress = new ProgressDisplay("Reading", true)) {
      PendingLetters pending =
          deadLetters && selection.range().from() == null ? new PendingLetters(cluster) : null;
      TopicScan scan =
          pending == null
              ? TopicScan.of(cluster, topic, selection.range()).where(selection::matches)
              : pending.scan(selection);
      Consumer<ConsumerRecord<byte[], byte[]>> printer = printer(config).andThen(record -> count++);
      if (follow) {
        scan.follow(printer, console::flush);
      } else {
        scan.forEach(printer, progress);
      }
      SelectionOptions.noteOtherPipelines(
          console, pending == null ? 0 : pending.ofOtherPipelines());
    }
    console.note("Records read from " + topic + ": " + count + ".");
    return ExitCode.SUCCESS;
  }

  private Consumer<ConsumerRecord<byte[], byte[]>> printer(Config config) {
    String writtenTo = input || deadLetters ? config.inputTopic() : config.outputTopic();
    RecordPrinter printer =
        new RecordPrinter(console, config.newFormat(config.input(), writtenTo, null));
    if (format != null) {
      return new TextTable(console, config.newFormat(config.input().ofTexts(), writtenTo, null))
          ::print;
    }
    if (json) {
      return record -> printer.printJson(record, record.value(), record.headers());
    }
    return deadLetters
        ? letter ->
            console.print(describe(letter, printer.preview(letter.value(), letter.headers())))
        : record -> printer.printValue(record.value(), record.headers());
  }

  /** A dead letter's source, position, code and reason, and beneath them its input. */
  static String describe(ConsumerRecord<byte[], byte[]> letter, String value) {
    Headers headers = letter.headers();
    String source =
        requireNonNullElse(HeaderNames.lastText(headers, HeaderNames.SOURCE), "(no source)");
    String reason =
        HeaderNames.rejection(headers)
            .map(rejection -> new Place(source, 1).describe(rejection))
            .orElse("(no reason given)");
    boolean cut = headers.lastHeader(HeaderNames.TRUNCATED) != null;
    return Printable.line(reason) + "\n  " + value + (cut ? " (truncated)" : "");
  }
}
