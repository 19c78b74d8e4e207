package dev.multitap.cli;

import java.util.List;
import java.util.stream.Stream;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.Spec;

@Command(
    name = "completion",
    description =
        "Print a script that makes Tab complete commands, flags and dialects in bash and zsh.",
    footer = {
      "  source <(multitap completion)",
      "  source <(multitap completion --dialects mine.toml)"
    })
final class CompletionCommand extends Subcommand {
  @Spec private CommandSpec spec;
  @Mixin private SettingsOptions options;

  @Override
  int run() {
    List<String> dialects =
        options.load(console).loadDialectsQuietly().dialects().all().stream()
            .flatMap(
                dialect -> Stream.concat(Stream.of(dialect.name()), dialect.aliases().stream()))
            .toList();
    CommandLine multitap = spec.root().commandLine();
    multitap
        .getSubcommands()
        .values()
        .forEach(command -> offer(dialects, command.getCommandSpec()));
    console.print(AutoComplete.bash("multitap", multitap));
    return ExitCode.SUCCESS;
  }

  /** The names depend on the user's file, so no annotation can list them. */
  private static void offer(List<String> dialects, CommandSpec command) {
    OptionSpec flag = command.findOption("--dialect");
    if (flag != null) {
      command.remove(flag).addOption(flag.toBuilder().completionCandidates(dialects).build());
    }
    if (command.name().equals("dialects")) {
      PositionalParamSpec name = command.positionalParameters().get(0);
      command.remove(name).addPositional(name.toBuilder().completionCandidates(dialects).build());
    }
  }
}
