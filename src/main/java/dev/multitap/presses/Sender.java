package dev.multitap.presses;

import org.jspecify.annotations.Nullable;

/** A sender whom a {@link Gatherer} knows, and its place on a {@link Roster}. */
public final class Sender {
  private final String name;

  /** Null unless the store keeps sessions here. */
  @Nullable Session session;

  @Nullable Roster roster;
  Sender before = this;
  Sender after = this;
  long heardAt;
  int bytes;

  Sender(String name) {
    this.name = name;
  }

  public String name() {
    return name;
  }
}
