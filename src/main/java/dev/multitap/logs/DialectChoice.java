package dev.multitap.logs;

import dev.multitap.keypad.Dialect;
import dev.multitap.keypad.Dialects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Which dialect reads a row.
 *
 * @param override wins over the row's own
 * @param fallback reads a row that names none
 */
public record DialectChoice(Dialects dialects, @Nullable Dialect override, Dialect fallback) {
  /** The dialect with this name wins, if there is a name. With no default, the fallback is auto. */
  public static DialectChoice of(
      Dialects dialects, @Nullable String name, Optional<Dialect> usual) {
    return new DialectChoice(
        dialects, name == null ? null : dialects.get(name), usual.orElse(dialects.get("auto")));
  }

  /** The dialect of a row that names none. */
  public Dialect usual() {
    return override == null ? fallback : override;
  }

  public Dialect of(Row.Labels labels) {
    return labels.dialect() == null ? usual() : labels.dialect();
  }
}
