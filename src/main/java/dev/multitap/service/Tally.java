package dev.multitap.service;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.multitap.keypad.Dialect;
import dev.multitap.keypad.Dialects;
import dev.multitap.keypad.ErrorCode;
import dev.multitap.pipeline.Outcome;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;

/** Counts what one instance has decoded. All labels are fixed at start: none is a user's text. */
final class Tally {
  /** Stands for a missing or unknown dialect. No dialect can have this name. */
  static final String NO_DIALECT = "(none)";

  final Map<String, LongAdder> decoded = new HashMap<>();
  final Map<String, LongAdder> rejected = new HashMap<>();
  final Map<ErrorCode, LongAdder> rejections = new EnumMap<>(ErrorCode.class);

  Tally(Dialects dialects) {
    Stream.concat(dialects.all().stream().map(Dialect::name), Stream.of(NO_DIALECT))
        .forEach(
            name -> {
              decoded.put(name, new LongAdder());
              rejected.put(name, new LongAdder());
            });
    Stream.of(ErrorCode.values()).forEach(code -> rejections.put(code, new LongAdder()));
  }

  void count(Outcome outcome) {
    String dialect = requireNonNullElse(outcome.dialect(), NO_DIALECT);
    if (outcome instanceof Outcome.DeadLetter letter) {
      requireNonNull(rejected.get(dialect)).increment();
      requireNonNull(rejections.get(letter.rejection().code())).increment();
    } else {
      requireNonNull(decoded.get(dialect)).increment();
    }
  }
}
