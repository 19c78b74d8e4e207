package dev.multitap.resume;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.multitap.files.Logs;
import dev.multitap.files.Rotation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;

/** An empty folder for each test, and a loader of the logs that it writes there. */
abstract class FolderOfLogs {
  final Loader loader = new Loader();
  @TempDir Path directory;

  Loader.Report load(String format, String text) throws IOException {
    Path file = loader.write(directory.resolve("log"), text.getBytes(UTF_8));
    loader.waitAMinute();
    return loader.load(Logs.reader(format, null, null), file);
  }

  Path write(String name, String text) throws IOException {
    return loader.write(directory.resolve(name), text.getBytes(UTF_8));
  }

  Loader.Report loadFolder() throws IOException {
    return loader.load(Logs.reader("lines", null, null), Rotation.filesAt(directory), -1, () -> {});
  }

  static String numbers(int first, int end) {
    return IntStream.range(first, end)
        .mapToObj(number -> number + "\n")
        .collect(Collectors.joining());
  }
}
