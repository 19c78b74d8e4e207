package dev.multitap.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * A process that a test has started, with all its output in a file. Closing it is {@code kill -9}.
 */
public final class Child implements AutoCloseable {
  private final Path log;
  private final Process process;

  public Child(Map<String, String> environment, List<String> command) {
    try {
      log = Files.createTempFile(Files.createDirectories(Path.of("target")), "child", ".log");
      ProcessBuilder builder =
          new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
      builder.environment().putAll(environment);
      process = builder.start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Runs a class of the test class path. */
  public static Child java(
      Map<String, String> environment, String mainClass, List<String> arguments) {
    return java(environment, System.getProperty("java.class.path"), mainClass, arguments);
  }

  public static Child java(
      Map<String, String> environment, String classPath, String mainClass, List<String> arguments) {
    String java = ProcessHandle.current().info().command().orElseThrow();
    List<String> command =
        new ArrayList<>(
            List.of(
                java,
                mainClass.startsWith("kafka.") ? "-Xmx512m" : "-Xmx256m",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC"));
    command.addAll(List.of("-cp", classPath, mainClass));
    command.addAll(arguments);
    return new Child(environment, command);
  }

  public static int freePort() {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public String output() {
    try {
      return Files.readString(log);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The processor time that the process has used, on all its threads. */
  public Duration cpuTime() {
    return process.info().totalCpuDuration().orElse(Duration.ZERO);
  }

  public void type(String input) throws IOException {
    process.getOutputStream().write(input.getBytes(StandardCharsets.ISO_8859_1));
    process.getOutputStream().flush();
  }

  public boolean isAlive() {
    return process.isAlive();
  }

  public int awaitExit() {
    return process.onExit().orTimeout(5, TimeUnit.MINUTES).join().exitValue();
  }

  public void awaitSuccess() {
    assertThat(awaitExit()).as(this::output).isZero();
  }

  /** Freezes the process for a time, as a long garbage collection or a suspended machine would. */
  public void pause(Duration time) throws InterruptedException {
    signal("STOP");
    Thread.sleep(time.toMillis());
    signal("CONT");
  }

  private void signal(String name) {
    new Child(Map.of(), List.of("sh", "-c", "kill -" + name + " " + process.pid())).awaitSuccess();
  }

  /** Sends SIGTERM, and returns the exit code. */
  public int terminate() {
    // Process.destroy would close its input too.
    process.toHandle().destroy();
    return awaitExit();
  }

  @Override
  public void close() {
    process.destroyForcibly();
    awaitExit();
  }
}
