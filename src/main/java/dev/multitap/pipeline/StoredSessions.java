package dev.multitap.pipeline;

import dev.multitap.presses.Gatherer;
import dev.multitap.presses.Sender;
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
  public @Nullable Session get(Sender sender) {
    byte[] bytes = store.get(sender.name());
    return bytes == null ? null : read(bytes);
  }

  @Override
  public void put(Sender sender, @Nullable Session session) {
    store.put(sender.name(), session == null ? null : session.toBytes());
  }

  private static Session read(byte[] bytes) {
    try {
      return Session.fromBytes(bytes);
    } catch (IllegalArgumentException e) {
      throw new SettingsException(String.valueOf(e.getMessage()));
    }
  }
}
