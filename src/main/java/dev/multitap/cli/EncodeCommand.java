package dev.multitap.cli;

import dev.multitap.keypad.Dialect;
import dev.multitap.pipeline.Settings;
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
    footer = "  multitap encode --dialect nokia Hello there")
final class EncodeCommand implements Callable<Integer> {
  @ParentCommand private Main main;

  @Parameters(paramLabel = "TEXT", description = "One message.")
  private List<String> words = new ArrayList<>();

  @Option(
      names = "--dialect",
      paramLabel = "D",
      required = true,
      description = "How to write the keys.")
  private String dialectName = "";

  @Mixin private InputOptions input;
  @Mixin private SettingsOptions options;

  @Override
  public Integer call() throws IOException {
    Settings settings = options.load(main.console);
    Dialect dialect = settings.dialects().get(dialectName);
    Conversion conversion = new Conversion(main.console, input, settings, dialect);
    return conversion.run(words, dialect::encode, conversion::print);
  }
}
