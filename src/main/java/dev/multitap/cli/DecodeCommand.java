package dev.multitap.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.multitap.keypad.Dialect;
import dev.multitap.keypad.Dialects;
import dev.multitap.keypad.Reading;
import dev.multitap.keypad.Rejection;
import dev.multitap.keypad.Result;
import dev.multitap.keypad.Text;
import dev.multitap.pipeline.Settings;
import dev.multitap.pipeline.SettingsException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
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
      "  multitap decode --dialect nokia --file keys.txt --json"
    })
final class DecodeCommand implements Callable<Integer> {
  private static final int MAX_TOP = 100;

  @ParentCommand private Main main;

  @Parameters(paramLabel = "KEYS", description = "One message.")
  private List<String> words = new ArrayList<>();

  @Option(
      names = "--dialect",
      paramLabel = "D",
      description = "How the keys are written. Default: multitap.default.dialect, or else auto.")
  private @Nullable String dialectName;

  @Option(
      names = "--top",
      paramLabel = "N",
      description = "Where the text is inferred, give the N likeliest readings.")
  private int top = 1;

  @Option(names = "--json", description = "Print one JSON object for each message.")
  private boolean json;

  @Mixin private InputOptions input;
  @Mixin private SettingsOptions options;

  private String lastChoice = "";

  @Override
  public Integer call() throws IOException {
    if (top < 1 || top > MAX_TOP) {
      throw new SettingsException("--top must be from 1 to " + MAX_TOP + ".");
    }
    Settings settings = options.load(main.console);
    Dialects dialects = settings.dialects();
    Dialect dialect =
        dialectName == null
            ? settings.defaultDialect().orElse(dialects.get("auto"))
            : dialects.get(dialectName);
    lastChoice = dialect.name();
    Conversion conversion = new Conversion(main.console, input, settings, dialect);
    return conversion.run(
        words,
        message -> dialect.decode(message, top),
        (result, file, linesBefore) -> {
          if (result instanceof Text text && !text.dialect().equals(lastChoice)) {
            lastChoice = text.dialect();
            main.console.note(
                file
                    + ":"
                    + (linesBefore + 1)
                    + ": reading as "
                    + lastChoice
                    + ", confidence "
                    + text.confidence().orElse(1));
          }
          if (json) {
            main.console.print(Json.line(toJson(result, linesBefore)));
          } else if (top > 1 && result instanceof Text text && !text.readings().isEmpty()) {
            text.readings()
                .forEach(
                    reading ->
                        main.console.print(
                            String.format(
                                Locale.ROOT, "%.3f\t%s", reading.confidence(), reading.text())));
          } else {
            conversion.print(result, file, linesBefore);
          }
        });
  }

  private static ObjectNode toJson(Result result, long linesBefore) {
    ObjectNode json = Json.object().put("line", linesBefore + 1);
    if (result instanceof Rejection rejection) {
      json.set("error", Json.error(rejection, linesBefore));
    } else if (result instanceof Text text) {
      json.put("dialect", text.dialect()).put("text", text.text());
      text.confidence().ifPresent(confidence -> json.put("confidence", confidence));
      for (Reading reading : text.readings()) {
        json.withArrayProperty("alternatives")
            .addObject()
            .put("text", reading.text())
            .put("confidence", reading.confidence());
      }
    }
    return json;
  }
}
