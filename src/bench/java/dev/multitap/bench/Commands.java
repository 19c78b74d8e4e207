package dev.multitap.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;

/** Whole commands, from start to exit. */
final class Commands {
  private static final int LINES = 4_000_000;
  private static final int STARTS = 11;

  private final Path keys;
  private final Path texts;
  private final Path output;

  Commands(Path directory) {
    keys = directory.resolve("keys.txt");
    texts = directory.resolve("texts.txt");
    output = directory.resolve("output.txt");
  }

  Map<String, Callable<Double>> contenders() {
    return Map.of(
        "decode-file-MB/s",
            () ->
                megabytesPerSecond(
                    "bin/multitap", "decode", "--dialect", "zjw", "--file", keys.toString()),
        "mawk-MB/s", () -> megabytesPerSecond("mawk", Workload.awk(), keys.toString()),
        "one-line-ms", () -> millis("bin/multitap", "decode", "--dialect", "zjw", "44", "444"),
        "hello-ms", () -> millis("java", "-cp", "target/test-classes", Hello.class.getName()));
  }

  private double megabytesPerSecond(String... command) throws Exception {
    if (!Files.exists(keys)) {
      write(keys, Workload.KEYS);
      write(texts, Workload.TEXTS);
      new ProcessBuilder("sync").start().waitFor();
    }
    double seconds = seconds(command);
    Stand.check(Files.mismatch(output, texts) < 0, "the output is right");
    return Files.size(keys) / 1e6 / seconds;
  }

  private double millis(String... command) throws Exception {
    double[] times = new double[STARTS];
    for (int i = 0; i < STARTS; i++) {
      times[i] = 1000 * seconds(command);
      Stand.check(Files.readString(output).equals("HI\n"), "the output is HI");
    }
    return Benchmark.median(times);
  }

  private double seconds(String... command) throws Exception {
    Files.deleteIfExists(output);
    ProcessBuilder process = new ProcessBuilder(command).redirectOutput(output.toFile());
    process.environment().put("JAVA_OPTS", "-Xmx64m");
    long start = System.nanoTime();
    Stand.check(process.start().waitFor() == 0, "the command succeeds");
    return (System.nanoTime() - start) / 1e9;
  }

  private static void write(Path file, List<String> pool) throws IOException {
    Files.write(
        file,
        (Iterable<String>)
            IntStream.range(0, LINES).mapToObj(i -> pool.get(i % pool.size()))::iterator);
  }

  static final class Hello {
    public static void main(String[] args) {
      System.out.println("HI");
    }
  }
}
