package dev.multitap.cli;

import dev.multitap.batch.Conversion;
import dev.multitap.batch.Converted;
import dev.multitap.files.FileSpec;
import dev.multitap.files.LogReader;
import dev.multitap.keypad.Rejection;
import dev.multitap.pipeline.Config;
import dev.multitap.pipeline.SettingsException;
import dev.multitap.text.Quotes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "encode",
    description = "Turn text into key sequences, without Kafka.",
    footer = {
      "  multitap encode --dialect nokia Hello there",
      "  multitap encode --dialect multi-tap --format wav HELLO > hello.wav"
    })
final class EncodeCommand implements Callable<Integer> {
  @ParentCommand private Main main;

  @Parameters(paramLabel = "TEXT", description = "One message.")
  private List<String> words = new ArrayList<>();

  @Option(
      names = {"-d", "--dialect"},
      paramLabel = "D",
      required = true,
      description = "How to write the keys. Required.")
  private String dialectName = "";

  @Option(
      names = "--format",
      paramLabel = "NAME",
      description = "lines (the default), or wav for the keys' tones.")
  private String format = "lines";

  @Mixin private InputOptions input;
  @Mixin private SettingsOptions options;

  @Override
  public Integer call() throws IOException {
    Config config = options.load(main.console);
    LogReader reader =
        new LogReader(
            FileSpec.BARE,
            config.loadDialects().overriddenBy(dialectName),
            config.maxMessageBytes());
    if (format.equalsIgnoreCase(FileSpec.WAV)) {
      if (Boolean.getBoolean("multitap.stdout.tty")) {
        throw new SettingsException("A terminal cannot show a recording; add > FILE.wav.");
      }
      return new TonePrinter(reader.usualDialect())
          .run(input.open(words, main.console).read(reader), main.console);
    }
    if (!format.equalsIgnoreCase("lines")) {
      throw new SettingsException(
          "There is no format " + Quotes.of(format) + "; use lines or wav.");
    }
    Conversion conversion =
        new Conversion(input.open(words, main.console), reader, Conversion.Kind.TEXT_TO_KEYS, 1);
    return new RowPrinter(main.console, conversion, EncodeCommand::print).run();
  }

  private static void print(Converted row, Page page) {
    page.print(row);
    if (row.result() instanceof Rejection rejection) {
      page.note(row.place().describe(rejection));
    }
  }
}
