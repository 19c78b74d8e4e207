package dev.multitap.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.multitap.keypad.ErrorCode;
import dev.multitap.keypad.Rejection;
import dev.multitap.pipeline.SettingsException;
import java.io.ByteArrayInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.input.ReaderInputStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say where a command's messages come from. */
final class InputOptions {
  @Option(
      names = "--file",
      paramLabel = "FILE",
      description = "Read this file, not standard input.")
  private @Nullable Path file;

  @Option(
      names = "--encoding",
      paramLabel = "E",
      description = "The input's encoding, such as UTF-16 or GBK. Default: UTF-8.")
  private Charset encoding = UTF_8;

  /** The words as one message, or else the messages of the file or of standard input. */
  Messages open(List<String> words, boolean wholeDocument, int maxBytes, Console console)
      throws IOException {
    if (!words.isEmpty()) {
      if (file != null) {
        throw new SettingsException("Give the message as words or with --file, not both.");
      }
      return new Messages(
          "(arguments)",
          new ByteArrayInputStream(String.join(" ", words).getBytes(UTF_8)),
          true,
          maxBytes,
          () -> {});
    }
    boolean standardInput = file == null || file.toString().equals("-");
    InputStream bytes = standardInput ? console.in : open(requireNonNull(file));
    if (!encoding.equals(UTF_8)) {
      bytes =
          ReaderInputStream.builder()
              .setReader(new InputStreamReader(bytes, encoding))
              .setCharset(UTF_8)
              .get();
    }
    return new Messages(
        standardInput ? "(stdin)" : String.valueOf(file),
        bytes,
        wholeDocument,
        maxBytes,
        console::flush);
  }

  /** The file's size in bytes, or 0 where it is not known. */
  long size() {
    return file == null || !encoding.equals(UTF_8) ? 0 : file.toFile().length();
  }

  void refuseToOverwrite(Path output) throws IOException {
    if (file != null
        && Files.exists(file)
        && Files.exists(output)
        && Files.isSameFile(file, output)) {
      throw new SettingsException("--output would overwrite the input; choose another name.");
    }
  }

  /** Whether bytes were replaced on the way in, because they are not in the encoding given. */
  boolean isGarbled(byte[] message) {
    return !encoding.equals(UTF_8) && encodingAdvice(message).isPresent();
  }

  /** What to say of a message that looks as if it were in another encoding. */
  Optional<String> encodingAdvice(byte[] message) {
    String text = new String(message, UTF_8);
    boolean suspect = text.indexOf('\uFFFD') >= 0 || text.indexOf(0) >= 0;
    return suspect ? Optional.of(advice()) : Optional.empty();
  }

  /** Adds a pointer to {@code --encoding} where the fault looks like another encoding. */
  Rejection explain(Rejection rejection, byte[] message) {
    // The wrong byte order gives well-formed nonsense.
    boolean nonsense =
        !encoding.equals(UTF_8)
            && rejection.code() == ErrorCode.BAD_CHARACTER
            && new String(message, UTF_8).length() < message.length;
    return nonsense || encodingAdvice(message).isPresent()
        ? new Rejection(
            rejection.code(),
            rejection.message() + " " + advice(),
            rejection.line(),
            rejection.column())
        : rejection;
  }

  private String advice() {
    return "If the input is not "
        + encoding
        + ", name its encoding with --encoding: UTF-16, UTF-16LE, GBK or another.";
  }

  private static InputStream open(Path file) throws IOException {
    try {
      return new FileInputStream(file.toFile());
    } catch (IOException e) {
      throw new IOException("Cannot read " + e.getMessage() + "; check --file.", e);
    }
  }
}
