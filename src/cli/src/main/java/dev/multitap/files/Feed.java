package dev.multitap.files;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One step of the way through a file. It gives its values in order, as they are asked for. */
@FunctionalInterface
public interface Feed<T> {
  /** The next value, or null at the end. It may wait for input. */
  @Nullable T next() throws IOException;
}
