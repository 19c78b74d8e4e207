package dev.multitap.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.multitap.batch.Source;
import dev.multitap.files.LogFile;
import dev.multitap.files.Rotation;
import dev.multitap.pipeline.SettingsException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The flags that say where a command's messages come from. */
final class InputOptions {
  @Option(
      names = {"-f", "--file"},
      paramLabel = "FILE",
      arity = "1..*",
      description =
          "Read these files in order, or a folder's logs oldest first. Gzip is unpacked. Default:"
              + " standard input.")
  private List<Path> paths = new ArrayList<>();

  @Option(
      names = "--encoding",
      paramLabel = "E",
      description = "The input's encoding, such as UTF-16 or GBK. Default: UTF-8.")
  private Charset encoding = UTF_8;

  /** The words as one message, or else the files or standard input. */
  Source open(List<String> words, Console console) throws IOException {
    return open(words, console, false);
  }

  /** A folder that is followed may still be empty. */
  Source open(List<String> words, Console console, boolean follows) throws IOException {
    if (!words.isEmpty()) {
      if (!paths.isEmpty()) {
        throw new SettingsException("Give the message as words or with --file, not both.");
      }
      return new Source(List.of(LogFile.ofWords(words)), encoding);
    }
    if (paths.isEmpty() && Boolean.getBoolean("multitap.stdin.tty")) {
      console.note("Type one message a line, and press Ctrl-D to end; or see --help.");
    }
    List<LogFile> files = new ArrayList<>();
    for (Path given : paths.isEmpty() ? List.of(Path.of("-")) : paths) {
      List<Path> found = Rotation.filesAt(given);
      if (found.isEmpty() && !follows) {
        throw new IOException("The folder " + given + " holds no files; check --file.");
      }
      for (Path path : found) {
        files.add(
            path.toString().equals("-")
                ? LogFile.of(LogFile.STDIN, console.in, encoding)
                : LogFile.of(path, encoding));
      }
    }
    return new Source(files, encoding);
  }

  List<Path> paths() {
    return paths;
  }

  void refuseToOverwrite(Path output) throws IOException {
    for (Path path : paths) {
      if (Files.exists(path) && Files.exists(output) && Files.isSameFile(path, output)) {
        throw new SettingsException("--output would overwrite the input; choose another name.");
      }
    }
  }
}
