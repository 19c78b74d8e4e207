package dev.multitap.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.multitap.testing.Child;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.LockSupport;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;

/** What it costs to follow a long log, and a large folder. */
final class Following {
  private static final int LINE_BYTES = 1000;
  private static final int PROBES = 21;

  /** So many warm the follower up, and so many more are measured. */
  private static final int NEW_FILES = 60;

  private final Stand stand;
  private final Map<Path, String> topics = new HashMap<>();
  private final Random random = new Random(1);
  private int probes;

  Following(Stand stand) {
    this.stand = stand;
  }

  Map<String, Callable<Double>> contenders() {
    return Map.of(
        "follow-1GB-ms",
        () -> millis(1_000_000),
        "follow-1MB-ms",
        () -> millis(1000),
        "5000-files-cpu-ms",
        () -> cpuMillisForANewFile(5000),
        "500-files-cpu-ms",
        () -> cpuMillisForANewFile(500));
  }

  /** The follower's processor time while files come one by one, with its idling in between. */
  private double cpuMillisForANewFile(int files) throws Exception {
    Path folder = Files.createTempDirectory(stand.directory, "folder");
    for (int i = 0; i < files; i++) {
      Files.writeString(folder.resolve("old-" + i + "a.txt"), "44 444\n");
    }
    String topic = stand.newTopic();
    try (var consumer = stand.consumer(topic);
        Child follower =
            stand.multitap(topic, topic + "-out", "send --follow -d zjw -f " + folder)) {
      Duration before = Duration.ZERO;
      int seen = 0;
      for (int added = 0; added <= 2 * NEW_FILES; added++) {
        while (seen < files + added) {
          Stand.check(follower.isAlive(), "the follower is running");
          seen += consumer.poll(Duration.ofSeconds(1)).count();
        }
        before = added == NEW_FILES ? follower.cpuTime() : before;
        Files.writeString(folder.resolve("new-" + added + "a.txt"), "44 444\n");
      }
      return follower.cpuTime().minus(before).toMillis() / (double) NEW_FILES;
    }
  }

  /**
   * The time from when a line is appended until a consumer has it. The first round sends the log,
   * and the later ones go on from its bookmark.
   */
  private double millis(int lines) throws Exception {
    Path log = stand.directory.resolve("followed-" + lines + "-" + stand.launcher.hashCode() + "a");
    if (!topics.containsKey(log)) {
      topics.put(log, stand.newTopic());
      try (Writer out = Files.newBufferedWriter(log)) {
        for (int i = 0; i < lines; i++) {
          out.write(StringUtils.rightPad(i + " ", LINE_BYTES - 1, "44 444 ") + "\n");
        }
      }
    }
    String topic = topics.get(log);
    double[] millis = new double[PROBES + 1];
    try (var consumer = stand.consumer(topic)) {
      consumer.endOffsets(consumer.assignment()).forEach(consumer::seek);
      try (Child follower =
          stand.multitap(topic, topic + "-out", "send --follow -d digits -f " + log)) {
        for (int i = 0; i < millis.length; i++) {
          // A probe must not keep step with the follower's looks.
          LockSupport.parkNanos(random.nextInt(200_000_000));
          byte[] probe = ("0" + probes++).getBytes(UTF_8);
          long start = System.nanoTime();
          Files.write(log, ArrayUtils.add(probe, (byte) '\n'), StandardOpenOption.APPEND);
          for (boolean seen = false; !seen; ) {
            Stand.check(follower.isAlive(), "the follower is running");
            for (var record : consumer.poll(Duration.ofSeconds(1))) {
              seen |= Arrays.equals(record.value(), probe);
            }
          }
          millis[i] = (System.nanoTime() - start) / 1e6;
        }
        follower.terminate();
      }
    }
    // The first probe waits for the follower to start.
    return Benchmark.median(Arrays.copyOfRange(millis, 1, millis.length));
  }
}
