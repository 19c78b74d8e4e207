package dev.multitap.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.multitap.keypad.Dialect;
import dev.multitap.keypad.Dialects;
import dev.multitap.keypad.Result;
import dev.multitap.keypad.Text;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** The decoder alone, from bytes to bytes, under JMH. */
@State(Scope.Thread)
public class DecoderBenchmark {
  private final Dialect zjw = Dialects.builtIn().get("zjw");
  private final byte[][] messages =
      Workload.KEYS.stream().map(keys -> keys.getBytes(UTF_8)).toArray(byte[][]::new);
  private int next;

  @Setup
  public void checkBoth() {
    for (int i = 0; i < 2 * messages.length; i++) {
      String wanted = Workload.TEXTS.get(next % messages.length);
      Stand.check(
          wanted.equals(
              new String(i < messages.length ? ((Text) multitap()).utf8() : splitAndMap(), UTF_8)),
          "the text is right");
    }
  }

  @Benchmark
  public Result multitap() {
    return zjw.decode(messages[next++ & (Workload.VARIETY - 1)]);
  }

  @Benchmark
  public byte[] splitAndMap() {
    return Baselines.splitAndMap(new String(messages[next++ & (Workload.VARIETY - 1)], UTF_8))
        .getBytes(UTF_8);
  }

  static double megabytesPerSecond(String method) throws RunnerException {
    RunResult result =
        new Runner(
                new OptionsBuilder()
                    .include("DecoderBenchmark." + method)
                    .forks(1)
                    .jvmArgs("-XX:+UseParallelGC", "-Xmx256m")
                    .warmupIterations(2)
                    .warmupTime(TimeValue.seconds(1))
                    .measurementIterations(2)
                    .measurementTime(TimeValue.seconds(1))
                    .addProfiler(GCProfiler.class)
                    .shouldFailOnError(true)
                    .verbosity(VerboseMode.SILENT)
                    .build())
            .runSingle();
    System.err.printf(
        "%s allocates %.0f bytes a message%n",
        method, result.getSecondaryResults().get("gc.alloc.rate.norm").getScore());
    return result.getPrimaryResult().getScore() * Workload.MESSAGE_BYTES / 1e6;
  }
}
