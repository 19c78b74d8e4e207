package dev.multitap.pipeline;

import dev.multitap.keypad.Dialect;
import dev.multitap.keypad.Rejection;
import dev.multitap.keypad.Result;
import dev.multitap.logs.Envelope;
import org.jspecify.annotations.Nullable;

/** What the tag step found in a record. */
sealed interface Tag {
  /** The record's dialect, if it has a known one. */
  @Nullable Dialect dialect();

  /** The text, or why there is none. A tombstone gives null. */
  @Nullable Result decode();

  record Keys(Dialect dialect, Envelope.Opened envelope, Wrapping wrapping) implements Tag {
    @Override
    public Result decode() {
      Result result = dialect.decode(envelope.keys());
      return result instanceof Rejection rejection
          ? wrapping.explain(rejection, envelope.keys())
          : result;
    }
  }

  record Unusable(@Nullable Dialect dialect, Rejection rejection) implements Tag {
    @Override
    public Result decode() {
      return rejection;
    }
  }

  record Tombstone(@Nullable Dialect dialect) implements Tag {
    @Override
    public @Nullable Result decode() {
      return null;
    }
  }
}
