package dev.multitap.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.multitap.presses.Event;
import dev.multitap.presses.Origin;

/** A row's event, with the number that the caller gave that row. */
record Numbered(Place place, byte[] source, Event event, int sequence) implements Origin {
  @Override
  public byte[] toBytes() {
    return toString().getBytes(UTF_8);
  }

  @Override
  public String toString() {
    return place.toString();
  }
}
