package dev.multitap.pipeline;

import dev.multitap.keypad.Dialect;
import dev.multitap.keypad.Rejection;

/** What a record's headers say about its dialect. */
sealed interface Tag {
  record Known(Dialect dialect) implements Tag {}

  record Unusable(Rejection rejection) implements Tag {}
}
