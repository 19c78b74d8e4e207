package dev.multitap.presses;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where a {@link Gatherer} keeps its sessions, by name. It puts each one back after a change. */
public interface SessionStore {
  @Nullable Session get(String name);

  void put(String name, Session session);

  void remove(String name);

  /** A store that lasts as long as the process. */
  static SessionStore inMemory() {
    Map<String, Session> sessions = new HashMap<>();
    return new SessionStore() {
      @Override
      public @Nullable Session get(String name) {
        return sessions.get(name);
      }

      @Override
      public void put(String name, Session session) {
        sessions.put(name, session);
      }

      @Override
      public void remove(String name) {
        sessions.remove(name);
      }
    };
  }
}
