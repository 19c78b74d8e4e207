package dev.multitap.presses;

import org.jspecify.annotations.Nullable;

/** Where a {@link Gatherer} keeps its sessions. It puts each one back after a change. */
public interface SessionStore {
  @Nullable Session get(Sender sender);

  /** Null removes the sender's session. */
  void put(Sender sender, @Nullable Session session);

  /** A store that lasts as long as the process. */
  static SessionStore inMemory() {
    return new SessionStore() {
      @Override
      public @Nullable Session get(Sender sender) {
        return sender.session;
      }

      @Override
      public void put(Sender sender, @Nullable Session session) {
        sender.session = session;
      }
    };
  }
}
