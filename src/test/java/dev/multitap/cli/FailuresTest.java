package dev.multitap.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.streams.errors.StreamsException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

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
}
