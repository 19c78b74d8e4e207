package dev.multitap.bench;

import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Many senders who type at once in {@code zjw}. Each pauses after a group, and falls silent for a
 * minute after a message.
 */
record Calls(int senders, int messagesEach) {
  static final int PRESSES_EACH_MESSAGE = 25;
  static final int TIMEOUT_MILLIS = 1000;
  static final int IDLE_MILLIS = 30_000;

  /** The usual gatherer in awk, after the table of letters. */
  static final String AWK =
      """
      function group(s) { text[s] = text[s] m[run[s]]; run[s] = "" }
      NR == 1 { next }
      { s = $2; gap = $1 - last[s] }
      s in key && ($3 != key[s] || gap > 1000) { group(s); if (gap > 30000) { print text[s]; text[s] = "" } }
      { run[s] = run[s] $3; key[s] = $3; last[s] = $1 }
      END { for (s in key) { group(s); print text[s] } }
      """;

  private static final long START_MILLIS = 1_700_000_000_000L;
  private static final int WITHIN_GROUP = 300;
  private static final int BETWEEN_GROUPS = 1500;
  private static final int BETWEEN_MESSAGES = 60_000;

  /** Senders start at any time within about one message and its silence. */
  private static final int STARTS_WITHIN = 80_000;

  private static final List<String> MESSAGES =
      Workload.KEYS.stream()
          .map(Pattern.compile("(\\d ?){" + PRESSES_EACH_MESSAGE + "}(?<= )")::matcher)
          .filter(Matcher::lookingAt)
          .map(start -> start.group().strip())
          .toList();

  /** The press at an offset in the keys of a message. */
  record Press(int message, int offset, String sender, long millis) {
    char key() {
      return keys(message).charAt(offset);
    }
  }

  int messages() {
    return senders * messagesEach;
  }

  int presses() {
    return messages() * PRESSES_EACH_MESSAGE;
  }

  static String text(int message) {
    return Baselines.splitAndMap(keys(message));
  }

  private static String keys(int message) {
    return MESSAGES.get(message % MESSAGES.size());
  }

  /** All presses, in the order of their times. */
  Stream<Press> stream() {
    PriorityQueue<Press> due = new PriorityQueue<>(Comparator.comparingLong(Press::millis));
    Random random = new Random(1);
    for (int i = 0; i < senders; i++) {
      due.add(new Press(i, 0, "user-" + i, START_MILLIS + random.nextInt(STARTS_WITHIN)));
    }
    return Stream.generate(
            () -> {
              Press press = due.remove();
              after(press).ifPresent(due::add);
              return press;
            })
        .limit(presses());
  }

  /**
   * Two more presses of each sender, a day later. They show any gatherer that the others have
   * ended.
   */
  Stream<Press> muchLater() {
    long later = START_MILLIS + Duration.ofDays(1).toMillis();
    return IntStream.range(0, 2 * senders)
        .mapToObj(i -> new Press(i / 2, 0, "user-" + i / 2, later + i % 2 * BETWEEN_GROUPS));
  }

  private Optional<Press> after(Press press) {
    String keys = keys(press.message);
    if (press.offset + 1 == keys.length()) {
      return Optional.of(
              new Press(press.message + senders, 0, press.sender, press.millis + BETWEEN_MESSAGES))
          .filter(first -> first.message < messages());
    }
    boolean pauses = keys.charAt(press.offset + 1) == ' ';
    return Optional.of(
        new Press(
            press.message,
            press.offset + (pauses ? 2 : 1),
            press.sender,
            press.millis + (pauses ? BETWEEN_GROUPS : WITHIN_GROUP)));
  }
}
