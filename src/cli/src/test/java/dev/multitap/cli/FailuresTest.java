package dev.multitap.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.streams.errors.StreamsException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class FailuresTest {
  static Stream<Arguments> failures() {
    Throwable noTemporaryFiles = new ExceptionInInitializerError("Cannot unpack libzstd-jni");
    noTemporaryFiles.setStackTrace(
        new StackTraceElement[] {
          new StackTraceElement("com.github.luben.zstd.util.Native", "load", null, 0)
        });
    return Stream.of(
        Arguments.of(
            new StreamsException(new IllegalStateException("ours")), "This is a bug in Multitap"),
        Arguments.of(new StreamsException(new TimeoutException("theirs")), "Kafka failed: theirs."),
        Arguments.of(
            new OutOfMemoryError(),
            "Java ran out of memory; give it more, as in JAVA_OPTS=-Xmx2g."),
        Arguments.of(
            new UncheckedIOException(new IOException("No space left on device")),
            "Cannot read or write: No space"),
        Arguments.of(
            new FileSystemException("a.log", null, "Too many open files"),
            "Cannot read or write: a.log"),
        Arguments.of(new KafkaException(noTemporaryFiles), "Kafka unpacks the native code"));
  }

  @ParameterizedTest
  @MethodSource("failures")
  void aFailureIsBlamedOnWhatCausedIt(Throwable failure, String sentence) {
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Console console =
        new Console(InputStream.nullInputStream(), OutputStream.nullOutputStream(), err, Map.of());
    assertThat(Failures.report(failure, console)).isEqualTo(3);
    assertThat(err.toString(UTF_8)).startsWith("multitap: " + sentence);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "status -X sasl.jaas.config=a.Module required username=ann password=SEKRET;",
        "decode -d zjw -X sasl.jaas.config=a.Module required username=ann password=SEKRET;",
        "status -X ssl.key.password=two SEKRET",
        "status -X ssl.key.password=two -SEKRET",
        "status -X ssl.key.password SEKRET",
        "status --password SEKRET",
        "status -Dssl.key.pass=SEKRET",
        "status ssl.key.pass=SEKRET",
        "-X ssl.key.pass=SEKRET status",
        "status --config -Xssl.key.pass=SEKRET",
        "status --bootstrap-server ann:SEKRET@localhost"
      })
  void noMessageQuotesWhatMayBeASecret(String command) {
    Run run = Run.of("", command);
    assertThat(run.exitCode()).as(run.err()).isEqualTo(2);
    assertThat(run.out() + run.err()).doesNotContain("SEKRET");
  }
}
