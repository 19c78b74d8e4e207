package dev.multitap.cli;

import dev.multitap.envelope.ForeignFormat;
import dev.multitap.keypad.Dialect;
import dev.multitap.keypad.Dialects;
import dev.multitap.keypad.ErrorCode;
import dev.multitap.keypad.Rejection;
import dev.multitap.keypad.Text;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Adds to the first few refusals of a run the name of a built-in dialect that reads their keys. */
final class Hints {
  /** A hint takes as long as thousands of exact messages, and a file's hints soon repeat. */
  private static final int MAX_HINTS = 5;

  /** A heap smaller than this has no room to spare for the language models. */
  private static final long HEAP_FOR_MODELS = 160L << 20;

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

  /** The dialect that auto would choose, else auto itself, else any exact one. */
  private Optional<String> reader(byte[] keys) {
    Dialects builtIn = Dialects.builtIn();
    Stream<String> likeliest =
        Runtime.getRuntime().maxMemory() >= HEAP_FOR_MODELS
                && builtIn.get("auto").decode(keys) instanceof Text text
            ? Stream.of(text.dialect(), "auto").filter(name -> reads(name, keys, text.text()))
            : Stream.empty();
    Stream<String> exact =
        builtIn.all().stream()
            .filter(dialect -> !dialect.infers())
            .map(Dialect::name)
            .filter(
                name ->
                    dialects.get(name).decode(keys) instanceof Text text
                        && text.text().codePoints().anyMatch(Character::isLetter));
    return Stream.concat(likeliest, exact).findFirst();
  }

  /** The name is looked up among the user's dialects, since one of them may have taken it. */
  private boolean reads(String name, byte[] keys, String wanted) {
    return dialects.get(name).decode(keys) instanceof Text text && text.text().equals(wanted);
  }
}
