package dev.multitap.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.multitap.keypad.ErrorCode;
import dev.multitap.keypad.Rejection;
import dev.multitap.logs.Batch;
import dev.multitap.logs.LogFile;
import dev.multitap.logs.LogReader;
import dev.multitap.logs.Wrapper;
import dev.multitap.pipeline.SettingsException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import picocli.CommandLine.Option;

/** The flags that say where a command's messages come from. */
final class InputOptions {
  static final String WORDS = "(arguments)";
  static final String STDIN = "(stdin)";

  @Option(
      names = {"-f", "--file"},
      paramLabel = "FILE",
      arity = "1..*",
      description = "Read these files in order, not standard input. Gzip is unpacked.")
  private List<Path> paths = new ArrayList<>();

  @Option(
      names = "--encoding",
      paramLabel = "E",
      description = "The input's encoding, such as UTF-16 or GBK. Default: UTF-8.")
  private Charset encoding = UTF_8;

  /** The words as one message, or else the files or standard input. */
  Input open(List<String> words, Console console) throws IOException {
    if (!words.isEmpty()) {
      if (!paths.isEmpty()) {
        throw new SettingsException("Give the message as words or with --file, not both.");
      }
      byte[] message = String.join(" ", words).getBytes(UTF_8);
      return new Input(List.of(LogFile.of(WORDS, new ByteArrayInputStream(message), UTF_8)), true);
    }
    if (paths.isEmpty() && Boolean.getBoolean("multitap.stdin.tty")) {
      console.note("Type one message a line, and press Ctrl-D to end; or see --help.");
    }
    List<LogFile> files = new ArrayList<>();
    for (Path path : paths.isEmpty() ? List.of(Path.of("-")) : paths) {
      LogFile file =
          path.toString().equals("-")
              ? LogFile.of(STDIN, console.in, encoding)
              : LogFile.of(path, encoding);
      file.checkReadable();
      files.add(file);
    }
    return new Input(files, false);
  }

  /** What a command is to read. */
  record Input(List<LogFile> files, boolean isWords) {
    void read(LogReader reader, ProgressDisplay progress, Consumer<Batch> sink) throws IOException {
      if (isWords && reader.layout().isBare()) {
        reader.readWhole(files.get(0), sink);
      } else {
        long size = size();
        reader.read(files, sink.andThen(batch -> progress.update(bytesRead(), size)));
      }
    }

    long bytesRead() {
      return files.stream().mapToLong(LogFile::bytesRead).sum();
    }

    /** In bytes, or 0 where it is not known. */
    long size() {
      return files.stream().mapToLong(LogFile::size).sum();
    }
  }

  boolean namesFiles() {
    return !paths.isEmpty();
  }

  void refuseToOverwrite(Path output) throws IOException {
    for (Path path : paths) {
      if (Files.exists(path) && Files.exists(output) && Files.isSameFile(path, output)) {
        throw new SettingsException("--output would overwrite the input; choose another name.");
      }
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

  /** What to say of a line that should be bare keys, and is plainly something else. */
  static Optional<String> wrapperAdvice(byte[] line) {
    return Wrapper.of(line)
        .map(
            wrapper ->
                "This is "
                    + wrapper.description()
                    + switch (wrapper) {
                      case JSON_OBJECT, JSON_STRING -> "; read it with --format json.";
                      case GZIP -> "; unpack it with gunzip first.";
                      case SCHEMA_REGISTRY ->
                          "; export it as JSON with the registry's own consumer, and read that"
                              + " with --format json.";
                    });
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
}
