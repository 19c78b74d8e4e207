package dev.multitap.cli;

import dev.multitap.pipeline.SettingsException;
import dev.multitap.text.Durations;
import dev.multitap.text.Time;
import dev.multitap.text.TimeFormat;
import dev.multitap.topics.TimeRange;
import java.time.Instant;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The flags that pick a range of time. */
final class RangeOptions {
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

  TimeRange range() {
    if (from != null && to != null && from.isAfter(to)) {
      throw new SettingsException("--from is after --to; swap them.");
    }
    return new TimeRange(from, to);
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
