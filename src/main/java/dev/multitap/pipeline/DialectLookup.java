package dev.multitap.pipeline;

import dev.multitap.keypad.Dialect;
import dev.multitap.keypad.Dialects;
import dev.multitap.keypad.ErrorCode;
import dev.multitap.keypad.Rejection;
import dev.multitap.text.Blanks;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns the name that a record gives into a dialect. Safe to share between threads. */
final class DialectLookup {
  /** A dialect, or the reason why there is none. */
  sealed interface Answer {}

  record Found(Dialect dialect) implements Answer {}

  record NotFound(Rejection rejection) implements Answer {}

  private record Remembered(String name, Answer answer) {}

  private static final Answer MISSING =
      new NotFound(
          new Rejection(
              ErrorCode.MISSING_DIALECT,
              "The record has no dialect header; add one, set multitap.default.dialect, or redrive"
                  + " with --dialect."));

  private final Dialects dialects;
  private final Answer fallback;
  private final Map<String, Answer> byMainName = new HashMap<>();

  // Other spellings come in runs, and are slow to look up. A race for this field is harmless.
  private Remembered last;

  DialectLookup(Settings settings) {
    dialects = settings.dialects();
    fallback = settings.defaultDialect().<Answer>map(Found::new).orElse(MISSING);
    dialects.all().forEach(dialect -> byMainName.put(dialect.name(), search(dialect.name())));
    last = new Remembered("", fallback);
  }

  /** The header's dialect, else the envelope's, else the default. A blank name is none. */
  Answer find(@Nullable String header, @Nullable String inEnvelope) {
    String name = header == null ? "" : unquote(Blanks.strip(header));
    if (name.isEmpty()) {
      name = inEnvelope == null ? "" : Blanks.strip(inEnvelope);
    }
    Answer answer = name.isEmpty() ? fallback : byMainName.get(name);
    if (answer != null) {
      return answer;
    }
    Remembered remembered = last;
    if (!remembered.name.equals(name)) {
      remembered = new Remembered(name, search(name));
      last = remembered;
    }
    return remembered.answer;
  }

  private Answer search(String name) {
    return dialects
        .find(name)
        .<Answer>map(Found::new)
        .orElseGet(() -> new NotFound(dialects.unknown(name)));
  }

  /** Some frameworks write every header as JSON. */
  private static String unquote(String name) {
    boolean quoted = name.length() >= 2 && name.startsWith("\"") && name.endsWith("\"");
    return quoted ? Blanks.strip(name.substring(1, name.length() - 1)) : name;
  }
}
