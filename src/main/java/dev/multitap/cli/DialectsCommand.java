package dev.multitap.cli;

import dev.multitap.keypad.Dialect;
import dev.multitap.keypad.Dialects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "dialects",
    description = "List the dialects, or draw the keypad of one.",
    footer = {"  multitap dialects", "  multitap dialects nokia"})
final class DialectsCommand implements Callable<Integer> {
  @ParentCommand private Main main;

  @Parameters(paramLabel = "NAME", arity = "0..1", description = "The dialect to draw.")
  private @Nullable String name;

  @Mixin private SettingsOptions options;

  @Override
  public Integer call() {
    Console console = main.console;
    Dialects dialects = options.load(console).dialects();
    if (name == null) {
      dialects.all().forEach(dialect -> console.print(summary(dialect)));
    } else {
      console.print(summary(dialects.get(name)));
      console.print(Printable.lines(dialects.get(name).drawing()));
    }
    return ExitCode.SUCCESS;
  }

  private static String summary(Dialect dialect) {
    String aliases =
        dialect.aliases().isEmpty() ? "" : " (also " + String.join(", ", dialect.aliases()) + ")";
    return Printable.line(
        String.format("%-20s %s%s", dialect.name(), dialect.description(), aliases)
            .stripTrailing());
  }
}
