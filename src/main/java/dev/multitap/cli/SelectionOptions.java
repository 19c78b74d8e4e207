package dev.multitap.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.multitap.keypad.ErrorCode;
import dev.multitap.pipeline.SettingsException;
import dev.multitap.topics.Selection;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that pick records. */
final class SelectionOptions {
  @Option(names = "--key", paramLabel = "K", description = "Only records with this key.")
  private @Nullable String key;

  @Option(
      names = "--header",
      paramLabel = "NAME=VALUE",
      description = "Only records with this header. If you give several, all must match.")
  private List<String> headers = new ArrayList<>();

  @Mixin private RangeOptions times;

  /** The selection, with the error code that a command on dead letters may have been given. */
  Selection selection(@Nullable ErrorCode code) {
    return new Selection(
        key, headers.stream().map(SelectionOptions::header).toList(), times.range(), code);
  }

  private static Header header(String typed) {
    String[] parts = typed.split("=", 2);
    if (parts.length < 2) {
      throw new SettingsException("--header takes NAME=VALUE, such as app=web.");
    }
    return new RecordHeader(parts[0], parts[1].getBytes(UTF_8));
  }

  /** Says why some letters on the topic were left out. */
  static void noteOtherPipelines(Console console, long letters) {
    if (letters > 0) {
      console.note(
          "Left out, because their source is not this multitap.input.topic: "
              + letters
              + " dead letters.");
    }
  }
}
