package dev.multitap.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.multitap.keypad.Dialect;
import dev.multitap.keypad.Dialects;
import dev.multitap.keypad.ErrorCode;
import dev.multitap.keypad.Rejection;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;

/** The time for the worst shapes of message at their size limit, over the time at a tenth of it. */
public final class Growth {
  private static final int EXACT = 256 * 1024;
  private static final int INFERRED = 8 * 1024;
  private static final int ROUNDS = 9;

  private Growth() {}

  public static void main(String[] args) {
    System.out.println(
        "| dialect | shape | ms at the limit | times as long as at a tenth of the size |\n"
            + "|---|---|---|---|");
    measure("nokia", "one long run", EXACT, size -> "2".repeat(size));
    measure("old-phone-pad", "all backspaces", EXACT, size -> "*".repeat(size));
    measure(
        "old-phone-pad",
        "letters, then backspaces",
        EXACT,
        size -> "23".repeat(size / 4) + "*".repeat(size / 2));
    measure(
        "key-log", "cursor moves with inserts", EXACT, size -> "0,2\n0,left\n".repeat(size / 11));
    measure("multi-tap", "two kinds of gap", EXACT, size -> "2-3 ".repeat(size / 4));
    measure("key-log", "a long key name", EXACT, size -> "0," + "Σ".repeat(size / 2 - 1));
    measure("key-count", "no gaps", EXACT, size -> "22".repeat(size / 2));
    for (String dialect :
        List.of("run-together", "t9", "t9-pinyin", "t9-chinese", "auto", "multilingual")) {
      measure(dialect, "one key", INFERRED, size -> "6".repeat(size));
      measure(
          dialect,
          "random keys",
          INFERRED,
          size ->
              new Random(1)
                  .ints(size, 2, 10)
                  .mapToObj(Integer::toString)
                  .collect(Collectors.joining()));
    }
    // Auto gives up early on gibberish, so its worst messages are those that many readings suit.
    measure("auto", "words with no spaces", INFERRED, size -> repeat("64426926", size));
    measure(
        "auto", "words with many kinds of gap", INFERRED, size -> repeat("6-2 6,2/66-2 ", size));
    measure("multilingual", "words with no spaces", INFERRED, size -> repeat("64426926", size));
    measure(
        "multilingual",
        "words with many kinds of gap",
        INFERRED,
        size -> repeat("6-2 6,2/66-2 ", size));
  }

  private static String repeat(String part, int size) {
    return part.repeat(size / part.length());
  }

  private static void measure(String name, String shape, int limit, IntFunction<String> message) {
    Dialect dialect = Dialects.builtIn().get(name);
    byte[] whole = message.apply(limit).getBytes(UTF_8);
    byte[] tenth = message.apply(limit / 10).getBytes(UTF_8);
    Stand.check(
        !(dialect.decode(whole) instanceof Rejection fault) || fault.code() != ErrorCode.TOO_LARGE,
        name + " reads " + shape);
    double[] times = new double[ROUNDS];
    double[] ratios = new double[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
      times[round] = millis(dialect, whole);
      ratios[round] = times[round] / millis(dialect, tenth);
    }
    System.out.printf(
        "| `%s` | %s | %.1f | %.1f |%n",
        name, shape, Benchmark.median(times), Benchmark.median(ratios));
  }

  private static double millis(Dialect dialect, byte[] message) {
    long start = System.nanoTime();
    int runs = 0;
    for (; System.nanoTime() - start < 100_000_000; runs++) {
      requireNonNull(dialect.decode(message));
    }
    return (System.nanoTime() - start) / 1e6 / runs;
  }
}
