package dev.multitap.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.multitap.keypad.ErrorCode;
import dev.multitap.pipeline.SettingsException;
import dev.multitap.text.Durations;
import dev.multitap.text.Time;
import dev.multitap.text.TimeFormat;
import dev.multitap.topics.Selection;
import dev.multitap.topics.TimeRange;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The flags that pick records. */
final class SelectionOptions {
  @Option(names = "--key", paramLabel = "K", description = "Only records with this key.")
  private @Nullable String key;

  @Option(
      names = "--header",
      paramLabel = "NAME=VALUE",
      description = "Only records with this header. If you give several, all must match.")
  private List<String> headers = new ArrayList<>();

  @Option(
      names = "--from",
      paramLabel = "T",
      converter = TimeConverter.class,
      description =
          "Start at 2026-05-01T12:00:00Z, at 2026-05-01, or a time ago, such as 15m, 2h or 7d. A"
              + " time with no zone is in UTC.")
  private @Nullable Instant from;

  @Option(
      names = "--to",
      paramLabel = "T",
      converter = TimeConverter.class,
      description = "End just before this time.")
  private @Nullable Instant to;

  /** The selection, with the error code that a command on dead letters may have been given. */
  Selection selection(@Nullable ErrorCode code) {
    if (from != null && to != null && from.isAfter(to)) {
      throw new SettingsException("--from is after --to; swap them.");
    }
    return new Selection(
        key,
        headers.stream().map(SelectionOptions::header).toList(),
        new TimeRange(from, to),
        code);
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

  static final class TimeConverter implements ITypeConverter<Instant> {
    @Override
    public Instant convert(String typed) {
      // A bare number would be a count of milliseconds, which nobody means here.
      Time time = NumberUtils.isParsable(typed) ? null : TimeFormat.USUAL.parse(typed.strip());
      if (time != null && !time.isPartial()) {
        return Instant.ofEpochMilli(time.millis());
      }
      return Instant.now()
          .minus(
              Durations.parse(typed)
                  .orElseThrow(
                      () ->
                          new TypeConversionException(
                              "'"
                                  + typed
                                  + "' is no ISO date or instant, and no time ago such as 15m")));
    }
  }
}
