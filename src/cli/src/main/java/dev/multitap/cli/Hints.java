package dev.multitap.cli;

import dev.multitap.envelope.ForeignFormat;
import dev.multitap.keypad.Dialects;
import dev.multitap.keypad.ErrorCode;
import dev.multitap.keypad.Rejection;
import dev.multitap.keypad.Text;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Adds to the first few refusals of a run the name of a built-in dialect that reads their keys. */
final class Hints {
  /** A hint takes as long as thousands of exact messages, and a file's hints soon repeat. */
  private static final int MAX_HINTS = 5;

  /** A heap smaller than this has no room to spare for the language models. */
  private static final long HEAP_FOR_MODELS = 160L << 20;

  private static final double LEAST_CONFIDENCE = 0.1;

  private static final Set<ErrorCode> FAULTS_OF_DIALECT =
      EnumSet.of(
          ErrorCode.BAD_CHARACTER,
          ErrorCode.UNMAPPED_KEY,
          ErrorCode.TOO_MANY_PRESSES,
          ErrorCode.MIXED_KEYS,
          ErrorCode.MIXED_SEPARATORS,
          ErrorCode.COUNT_MISMATCH,
          ErrorCode.BAD_SYNTAX);

  private final Dialects dialects;
  private int tried;

  Hints(Dialects dialects) {
    this.dialects = dialects;
  }

  /** Call it for one refusal after another, in the input's order. */
  Rejection addTo(Rejection rejection, byte[] keys) {
    if (tried == MAX_HINTS
        || Runtime.getRuntime().maxMemory() < HEAP_FOR_MODELS
        || !FAULTS_OF_DIALECT.contains(rejection.code())
        || ForeignFormat.of(keys).isPresent()) {
      return rejection;
    }
    tried++;
    return reader(keys)
        .map(name -> rejection.message() + " It can be read with --dialect " + name + ".")
        .map(
            hinted -> new Rejection(rejection.code(), hinted, rejection.line(), rejection.column()))
        .orElse(rejection);
  }

  /**
   * The dialect that would be chosen, or else the one that chooses, unless the reading is
   * gibberish.
   */
  private Optional<String> reader(byte[] keys) {
    for (String chooser : List.of("auto", "multilingual")) {
      if (Dialects.builtIn().get(chooser).decode(keys) instanceof Text text
          && text.confidence().orElseThrow() >= LEAST_CONFIDENCE) {
        return Stream.of(text.dialect(), chooser)
            .filter(name -> reads(name, keys, text.text()))
            .findFirst();
      }
    }
    return Optional.empty();
  }

  /** The name is looked up among the user's dialects, since one of them may have taken it. */
  private boolean reads(String name, byte[] keys, String wanted) {
    return dialects.get(name).decode(keys) instanceof Text text && text.text().equals(wanted);
  }
}
