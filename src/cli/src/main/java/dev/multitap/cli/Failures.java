package dev.multitap.cli;

import static java.util.Objects.requireNonNullElse;

import dev.multitap.cluster.ClusterException;
import dev.multitap.keypad.DialectException;
import dev.multitap.pipeline.SettingsException;
import dev.multitap.registry.TryAgainException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.InvalidTopicException;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The one place where a failure becomes a sentence and an exit code. */
final class Failures {

  private static final Pattern NATIVE_CODECS =
      Pattern.compile("com\\.github\\.luben\\.zstd|org\\.xerial\\.snappy");

  private static final Pattern PASSING_FAULTS =
      Pattern.compile(
          "No space left|quota exceeded|Input/output error|Too many open files|Stale (NFS"
              + " )?file|temporarily unavailable|Cannot allocate memory|Connection (reset|timed"
              + " out)|resource busy");

  private record Verdict(int exitCode, String sentence) {}

  private Failures() {}

  static int reportUsage(ParameterException error, List<String> arguments, Console console) {
    console.note(
        "multitap: "
            + Secrets.describe(error, arguments)
            + "; see `"
            + error.getCommandLine().getCommandSpec().qualifiedName()
            + " --help`.");
    UnmatchedArgumentException.printSuggestions(error, console.err);
    return ExitCode.USAGE;
  }

  static int report(Throwable error, Console console) {
    Throwable root = ExceptionUtils.getRootCause(error);
    if (error instanceof UncheckedIOException && "Broken pipe".equals(root.getMessage())) {
      return ExitCode.SUCCESS;
    }
    Verdict verdict = judge(error, root);
    console.note("multitap: " + Secrets.hideIn(verdict.sentence));
    LoggerFactory.getLogger(Failures.class).debug("The failure in full:", error);
    return verdict.exitCode;
  }

  private static Verdict judge(Throwable error, Throwable root) {
    String detail = requireNonNullElse(root.getMessage(), root.toString()).replaceFirst("\\.$", "");
    ClusterException explained = ExceptionUtils.throwableOfType(error, ClusterException.class);
    if (explained != null) {
      return new Verdict(ExitCode.FAILURE, String.valueOf(explained.getMessage()));
    }
    if (root instanceof TryAgainException) {
      return new Verdict(ExitCode.FAILURE, String.valueOf(root.getMessage()));
    }
    if (root instanceof SettingsException) {
      return new Verdict(ExitCode.USAGE, String.valueOf(root.getMessage()));
    }
    if (root instanceof OutOfMemoryError) {
      return new Verdict(
          ExitCode.FAILURE, "Java ran out of memory; give it more, as in JAVA_OPTS=-Xmx2g.");
    }
    if (causedBy(error, LinkageError.class)
        && NATIVE_CODECS.matcher(ExceptionUtils.getStackTrace(error)).find()) {
      return new Verdict(
          ExitCode.FAILURE,
          "Kafka unpacks the native code for zstd and snappy into "
              + System.getProperty("java.io.tmpdir")
              + ", and cannot load it from there; name a directory that allows writing and"
              + " executing, as in JAVA_OPTS=-Djava.io.tmpdir=/var/tmp.");
    }
    if (mayPass(root) && !causedBy(error, KafkaException.class)) {
      return new Verdict(ExitCode.FAILURE, "Cannot read or write: " + detail + ".");
    }
    if (root instanceof FileSystemException file) {
      String reason =
          requireNonNullElse(
              file.getReason(),
              root instanceof NoSuchFileException ? "no such file or directory" : "no access");
      return new Verdict(
          ExitCode.USAGE, "Cannot use " + file.getFile() + " (" + reason + "); check the path.");
    }
    if (error instanceof DialectException || error instanceof IOException) {
      return new Verdict(ExitCode.USAGE, String.valueOf(error.getMessage()));
    }
    if (error instanceof UncheckedIOException) {
      return new Verdict(ExitCode.USAGE, "Cannot read or write: " + detail + ".");
    }
    return judgeKafka(error, root, detail);
  }

  /**
   * Whether the system failed, as with a full disk, where the path and the file are as they should
   * be. Java tells these apart only by the system's words.
   */
  private static boolean mayPass(Throwable root) {
    return root instanceof InterruptedIOException
        || (root instanceof IOException
            && PASSING_FAULTS.matcher(String.valueOf(root.getMessage())).find());
  }

  private static Verdict judgeKafka(Throwable error, Throwable root, String detail) {
    String trace = ExceptionUtils.getStackTrace(root);
    // Kafka's own message may quote part of the password.
    if (trace.contains("JaasConfig")) {
      return new Verdict(
          ExitCode.USAGE,
          "sasl.jaas.config is malformed; check its quotes and its final semicolon.");
    }
    if (causedBy(error, AuthenticationException.class)) {
      return new Verdict(
          ExitCode.FAILURE,
          "Authentication with Kafka failed ("
              + detail
              + "); check the sasl.* and ssl.* settings.");
    }
    if (causedBy(error, AuthorizationException.class)) {
      return new Verdict(
          ExitCode.FAILURE,
          "Kafka denied access (" + detail + "); docs/operating.md lists the ACLs needed.");
    }
    if (causedBy(error, OffsetOutOfRangeException.class)) {
      return new Verdict(
          ExitCode.FAILURE,
          "Retention deleted records before they were read; run the command again.");
    }
    if (root instanceof InvalidTopicException) {
      return new Verdict(
          ExitCode.USAGE, "Kafka refuses the name of a topic; use only letters, digits and . _ -");
    }
    if (root instanceof ConfigException
        || (root instanceof IllegalArgumentException && trace.contains("StreamsConfig"))) {
      return new Verdict(ExitCode.USAGE, "Kafka refuses a setting (" + detail + "); correct it.");
    }
    return new Verdict(
        ExitCode.FAILURE,
        isKafkas(root)
            ? "Kafka failed: " + detail + "."
            : "This is a bug in Multitap ("
                + root
                + "); please report it, with the trace that"
                + " JAVA_OPTS=-Dorg.slf4j.simpleLogger.log.dev.multitap=debug adds.");
  }

  /** Streams wraps whatever a processor throws, so the wrapper does not show whose fault it is. */
  private static boolean isKafkas(Throwable root) {
    return root instanceof KafkaException
        || Stream.of(root.getStackTrace())
            .map(StackTraceElement::getClassName)
            .filter(name -> name.startsWith("dev.multitap.") || name.contains("kafka."))
            .findFirst()
            .map(name -> !name.startsWith("dev.multitap."))
            .orElse(false);
  }

  private static boolean causedBy(Throwable error, Class<? extends Throwable> type) {
    return ExceptionUtils.indexOfType(error, type) >= 0;
  }
}
