package dev.multitap.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.multitap.keypad.Dialect;
import dev.multitap.keypad.Dialects;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.WordUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "dialects",
    description = "List the dialects, or draw the keypad of one.",
    footer = {"  multitap dialects", "  multitap dialects nokia"})
final class DialectsCommand extends Subcommand {
  private static final int LINE_WIDTH = 80;
  private static final int NAME_WIDTH = 24;

  @Parameters(paramLabel = "NAME", arity = "0..1", description = "The dialect to draw.")
  private @Nullable String name;

  @Option(names = "--json", description = "Print one JSON object for each dialect.")
  private boolean json;

  @Mixin private SettingsOptions options;

  @Override
  int run() {
    Dialects dialects = options.load(console).loadDialects().dialects();
    if (name == null && !json) {
      printInGroups(dialects);
      return ExitCode.SUCCESS;
    }
    for (Dialect dialect : name == null ? dialects.all() : List.of(dialects.get(name))) {
      console.print(json ? Json.line(toJson(dialect)) : summary(dialect));
      if (name != null && !json) {
        console.print(Printable.lines(dialect.drawing()));
      }
    }
    return ExitCode.SUCCESS;
  }

  private void printInGroups(Dialects dialects) {
    dialects.all().stream()
        .collect(Collectors.groupingBy(Dialect::group, LinkedHashMap::new, Collectors.toList()))
        .forEach(
            (group, members) -> {
              console.print(Printable.line(group) + ":");
              members.forEach(dialect -> console.print(summary(dialect)));
              console.print("");
            });
  }

  private static ObjectNode toJson(Dialect dialect) {
    ObjectNode object = Json.object().put("name", dialect.name());
    dialect.aliases().forEach(object.putArray("aliases")::add);
    return object
        .put("description", dialect.description())
        .put("infers", dialect.infers())
        .put("readsWholeDocument", dialect.readsWholeDocument());
  }

  private static String summary(Dialect dialect) {
    String aliases =
        dialect.aliases().isEmpty() ? "" : " (also " + String.join(", ", dialect.aliases()) + ")";
    String about =
        WordUtils.wrap(
            Printable.line(dialect.description() + aliases),
            LINE_WIDTH - NAME_WIDTH,
            "\n" + " ".repeat(NAME_WIDTH),
            false);
    return (StringUtils.rightPad(dialect.name() + " ", NAME_WIDTH) + about).stripTrailing();
  }
}
