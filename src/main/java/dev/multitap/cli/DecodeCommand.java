package dev.multitap.cli;

import dev.multitap.keypad.Dialects;
import dev.multitap.logs.DialectChoice;
import dev.multitap.logs.Layout;
import dev.multitap.logs.LogReader;
import dev.multitap.pipeline.InternalSettings;
import dev.multitap.pipeline.Settings;
import dev.multitap.pipeline.SettingsException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "decode",
    description = "Turn key sequences into text, without Kafka.",
    footer = {
      "  multitap decode --dialect zjw 44 444",
      "  multitap decode --dialect t9 --top 3 4663",
      "  multitap decode --all 44 444 1",
      "  multitap decode --dialect nokia --file keys.txt --json",
      "  multitap decode -d zjw --format csv -f march.csv april.csv.gz"
    })
final class DecodeCommand implements Callable<Integer> {
  private static final int MAX_TOP = 100;

  @ParentCommand private Main main;

  @Parameters(paramLabel = "KEYS", description = "One message.")
  private List<String> words = new ArrayList<>();

  @Option(
      names = {"-d", "--dialect"},
      paramLabel = "D",
      description = "How the keys are written. Default: multitap.default.dialect, or else auto.")
  private @Nullable String dialectName;

  @Option(
      names = "--top",
      paramLabel = "N",
      description = "Where the text is inferred, give the N likeliest readings.")
  private int top = 1;

  @Option(
      names = "--all",
      description = "List every dialect's reading, best first, or why that dialect refuses.")
  private boolean all;

  @Option(names = "--json", description = "Print one JSON object for each message.")
  private boolean json;

  @Mixin private InputOptions input;
  @Mixin private LogOptions log;
  @Mixin private SettingsOptions options;

  @Override
  public Integer call() throws IOException {
    if (top < 1 || top > MAX_TOP) {
      throw new SettingsException("--top must be from 1 to " + MAX_TOP + ".");
    }
    if (all && top > 1) {
      throw new SettingsException("--all gives one reading for each dialect; leave out --top.");
    }
    Settings settings = options.load(main.console);
    Layout layout = log.layout();
    if (top > 1 && !json && !layout.isBare()) {
      throw new SettingsException("A row has room for one reading; add --json to get --top.");
    }
    LogReader reader =
        new LogReader(
            layout,
            DialectChoice.of(settings.dialects(), dialectName, settings.defaultDialect()),
            settings.maxMessageBytes(),
            json ? null : new InternalSettings(settings).textField());
    Dialects dialects = settings.dialects();
    DecodePrinter printer = new DecodePrinter(main.console, dialects, json, top);
    Conversion conversion =
        all
            ? new Conversion(
                main.console,
                input,
                reader,
                Conversion.Kind.KEYS_TO_REPORT,
                (dialect, keys) -> dialects.decodeInEach(keys).values().iterator().next(),
                printer::printInEachDialect)
            : new Conversion(
                main.console,
                input,
                reader,
                json ? Conversion.Kind.KEYS_TO_REPORT : Conversion.Kind.KEYS_TO_TEXT,
                (dialect, keys) -> dialect.decode(keys, top),
                (row, page) -> printer.print(row, reader.choice().of(row.labels()), page));
    return conversion.run(words);
  }
}
