package dev.multitap.presses;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.TreeMap;

/**
 * What a sender typed, worked out from all of its events at once. It shares no code with the
 * gatherer.
 */
final class NaiveModel {
  static final long IDLE = 30_000;

  /** What happened is a digit, "#", "bye" or "lost". The number stands for the event's headers. */
  record Happening(long time, String what, String dialect, int number) {}

  private final List<String> messages = new ArrayList<>();
  private final List<Happening> presses = new ArrayList<>();
  private boolean lacksAPress;

  /** Each as its first press's number and time, its dialect, and its keys or that it is refused. */
  static List<String> messagesOf(Collection<Happening> happenings) {
    NaiveModel model = new NaiveModel();
    TreeMap<Long, Happening> byTime = new TreeMap<>();
    happenings.forEach(happening -> byTime.put(happening.time, happening));
    byTime.forEach(
        (time, happening) -> {
          Long before = byTime.lowerKey(time);
          if (before != null && time - before > IDLE) {
            model.end();
          }
          model.take(happening);
        });
    model.end();
    return model.messages;
  }

  private void take(Happening happening) {
    switch (happening.what) {
      case "bye" -> end();
      case "lost" -> lacksAPress = true;
      default -> {
        if (!presses.isEmpty() && !presses.get(0).dialect.equals(happening.dialect)) {
          end();
        }
        presses.add(happening);
        if (happening.what.equals("#") && happening.dialect.equals("old-phone-pad")) {
          end();
        }
      }
    }
  }

  private void end() {
    StringBuilder keys = new StringBuilder();
    for (int i = 0; i < presses.size(); i++) {
      Happening press = presses.get(i);
      boolean sameGroup =
          i > 0
              && press.what.equals(presses.get(i - 1).what)
              && press.time - presses.get(i - 1).time <= 1000;
      keys.append(i == 0 || sameGroup ? "" : " ").append(press.what);
    }
    if (!presses.isEmpty()) {
      Happening first = presses.get(0);
      messages.add(
          first.number
              + " "
              + first.time
              + " "
              + first.dialect
              + " "
              + (lacksAPress ? "refused" : keys));
    }
    presses.clear();
    lacksAPress = false;
  }
}
