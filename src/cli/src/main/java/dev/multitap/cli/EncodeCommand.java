package dev.multitap.cli;

import dev.multitap.batch.Conversion;
import dev.multitap.batch.Conversion.Kind;
import dev.multitap.batch.Converted;
import dev.multitap.batch.Source;
import dev.multitap.files.Batch;
import dev.multitap.files.FileSpec;
import dev.multitap.files.ReadSettings;
import dev.multitap.keypad.Rejection;
import dev.multitap.pipeline.Config;
import dev.multitap.pipeline.SettingsException;
import dev.multitap.text.Quotes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "encode",
    description = "Turn text into key sequences, without Kafka.",
    footer = {
      "  multitap encode --dialect nokia Hello there",
      "  multitap encode --dialect multi-tap --format wav HELLO > hello.wav"
    })
final class EncodeCommand extends Subcommand {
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
  int run() throws IOException {
    Config config = options.load(console);
    ReadSettings settings =
        new ReadSettings(
            FileSpec.BARE,
            config.loadDialects().overriddenBy(dialectName),
            config.maxMessageBytes());
    boolean asTones = format.equalsIgnoreCase(FileSpec.WAV);
    if (asTones && Boolean.getBoolean("multitap.stdout.tty")) {
      throw new SettingsException("A terminal cannot show a recording; add > FILE.wav.");
    }
    if (!asTones && !format.equalsIgnoreCase("lines")) {
      throw new SettingsException(
          "There is no format " + Quotes.of(format) + "; use lines or wav.");
    }
    Source source = input.open(words, console);
    if (asTones) {
      return new TonePrinter(settings.usualDialect())
          .run(Batch.rowsOf(source.read(settings)), console);
    }
    Conversion conversion = new Conversion(settings, source.encoding(), Kind.TEXT_TO_KEYS, 1);
    return new ConversionJob(console, conversion, EncodeCommand::print).run(source);
  }

  private static void print(Converted row, Page page) {
    page.print(row);
    if (row.result() instanceof Rejection rejection) {
      page.note(row.place().describe(rejection));
    }
  }
}
