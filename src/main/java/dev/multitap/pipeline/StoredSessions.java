package dev.multitap.pipeline;

import dev.multitap.presses.Gatherer;
import dev.multitap.presses.Session;
import dev.multitap.presses.SessionStore;
import java.util.Map;
import org.apache.commons.lang3.stream.Streams;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;
import org.jspecify.annotations.Nullable;

/**
 * The sessions of one partition, in a state store. They are on the heap only once, as its bytes.
 */
record StoredSessions(KeyValueStore<String, byte[]> store) implements SessionStore {
  void restoreInto(Gatherer gatherer) {
    try (KeyValueIterator<String, byte[]> all = store.all()) {
      gatherer.restore(
          Streams.of(all).map(entry -> Map.entry(entry.key, read(entry.value))).iterator());
    }
  }

  @Override
  public @Nullable Session get(String name) {
    byte[] bytes = store.get(name);
    return bytes == null ? null : read(bytes);
  }

  @Override
  public void put(String name, Session session) {
    store.put(name, session.toBytes());
  }

  @Override
  public void remove(String name) {
    store.put(name, null);
  }

  private static Session read(byte[] bytes) {
    try {
      return Session.fromBytes(bytes);
    } catch (IllegalArgumentException e) {
      throw new SettingsException(String.valueOf(e.getMessage()));
    }
  }
}
