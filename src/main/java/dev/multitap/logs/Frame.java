package dev.multitap.logs;

import dev.multitap.keypad.Rejection;
import org.jspecify.annotations.Nullable;

/** What surrounded some keys in their file, to be printed again with the result. */
public interface Frame {
  /** For keys that stood alone. */
  Frame NONE = text -> text;

  byte[] withText(byte[] text);

  /** Returns null if there is nothing to print. */
  default byte @Nullable [] withError(Rejection rejection) {
    return null;
  }

  /** Places a fault of the keys within the file's row. */
  default Rejection locate(Rejection rejection) {
    return rejection;
  }
}
