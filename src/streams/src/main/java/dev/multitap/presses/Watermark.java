package dev.multitap.presses;

import java.util.List;
import java.util.stream.Stream;

/**
 * Step 4: how far one sender's clock has come, and so which of its drafts are due to be handed on.
 * One event may just have a wrong time, so the watermark goes by the two that came last.
 */
final class Watermark {
  private long cameLast;
  private long cameBefore;
  private boolean hasTwo;

  /**
   * Takes an event's time. One very close to the last does not count as a second event: it may be
   * the same press reported again, with the same wrong time.
   */
  void advanceTo(long millis, boolean isFirst, Timing timing) {
    if (isFirst) {
      hasTwo = false;
    } else if (Math.abs(millis - cameLast) > timing.repeatMillis()) {
      hasTwo = true;
      cameBefore = cameLast;
    }
    cameLast = millis;
  }

  /**
   * The drafts that are due, the oldest first. A draft is due once no straggler can reach it, or
   * once it is closed and has waited for them. All the drafts before it then go too, so that a
   * sender's messages keep their order. If one of those may yet go on, the later ones wait.
   */
  List<Draft> due(List<Draft> drafts, boolean waitIsOver) {
    int count = 0;
    for (int i = 0; i < drafts.size(); i++) {
      Draft draft = drafts.get(i);
      if (isPast(draft, 2 * draft.idleMillis()) || (draft.isClosed() && waitIsOver)) {
        count = i + 1;
      } else if (!draft.isClosed() && !isPast(draft, 1)) {
        break;
      }
    }
    List<Draft> due = drafts.subList(0, count);
    int ahead = drafts.size() - 1;
    while (ahead > count && isFarBefore(drafts.get(ahead - 1))) {
      ahead--;
    }
    // In a log that is newest first, the clock runs backwards, and no draft would ever be due. So
    // drafts far ahead of the clock are due too, except the latest, which may be one press with a
    // wrong time.
    return ahead >= drafts.size() - 1
        ? due
        : Stream.concat(due.stream(), drafts.subList(ahead, drafts.size() - 1).stream()).toList();
  }

  private boolean isPast(Draft draft, long millis) {
    return hasTwo && draft.isTimed() && Math.min(cameLast, cameBefore) >= draft.last() + millis;
  }

  private boolean isFarBefore(Draft draft) {
    return hasTwo
        && draft.isTimed()
        && Math.max(cameLast, cameBefore) <= draft.first() - 2 * draft.idleMillis();
  }
}
