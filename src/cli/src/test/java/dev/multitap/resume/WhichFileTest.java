package dev.multitap.resume;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.management.UnixOperatingSystemMXBean;
import dev.multitap.files.Logs;
import dev.multitap.files.ReadSettings;
import dev.multitap.files.Rotation;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which file {@code send --once} takes for which, and what a large folder costs. */
class WhichFileTest extends FolderOfLogs {
  @Test
  void filesThatStartAlikeAreEachSentWhole() throws IOException {
    List<String> texts = List.of("2\n", "3\n", "2\n", "3\n4\n");
    for (int i = 0; i < texts.size(); i++) {
      write("caller" + i + ".txt", texts.get(i));
    }

    for (int run = 0; run < 2; run++) {
      assertThat(loadFolder().isClean()).isTrue();
      assertThat(loader.topic).containsExactly("2", "3", "2", "3", "4");
    }
  }

  @Test
  void aShortFileThatIsWrittenOverGoesOnOnlyIfItStillStartsWithWhatWasSent() throws IOException {
    for (String text : List.of("2\n3\n", "2\n3\n5\n", "2\n4\n", "2\n3\n5\n")) {
      assertThat(load("lines", text).isClean()).isTrue();
    }

    assertThat(loader.topic).containsExactly("2", "3", "5", "2", "4", "2", "3", "5");
  }

  @Test
  void aNewFileIsNotTakenForADeletedOneWhoseNumberItHas() throws IOException {
    Path monday = write("monday.txt", "2\n");
    Object created = Files.getAttribute(monday, "creationTime");
    loadFolder();
    Files.delete(monday);
    loader.waitAMinute();
    Awaitility.await()
        .until(
            () -> {
              Files.deleteIfExists(directory.resolve("tuesday.txt"));
              return !Files.getAttribute(write("tuesday.txt", "2\n"), "creationTime")
                  .equals(created);
            });

    loadFolder();

    assertThat(loader.topic).containsExactly("2", "2");
  }

  @Test
  void callsWhoseTimesCountFromTheirOwnStartAreNoCopies() throws IOException {
    ReadSettings reader = Logs.reader("csv", null, null);
    for (String name : List.of("ann.csv", "bo.csv")) {
      Path call = write(name, "time,key\n0,4\n300,4\n");
      loader.waitAMinute();
      loader.load(reader, call);
    }

    assertThat(loader.topic).containsExactly("44", "44");
  }

  @ParameterizedTest
  @CsvSource({"true, 40", "true, 20", "false, 40", "false, 20"})
  void aCopyIsSkippedAndNamed(boolean inTheSameRun, int rows) throws IOException {
    ReadSettings reader = Logs.reader("lines", null, null);
    Path original = write("march", numbers(0, 40));
    if (!inTheSameRun) {
      loader.load(reader, original);
    }
    Path copy = write("spare", numbers(0, rows));

    assertThat((inTheSameRun ? loadFolder() : loader.load(reader, copy)).isClean()).isTrue();

    assertThat(loader.topic).hasSize(40);
    assertThat(loader.remarks)
        .containsExactly(copy + " is a copy of " + original + ", and is skipped.");
  }

  @Test
  void oneRowWithATimeIsACopyOnlyOfTheSameRow() throws IOException {
    ReadSettings reader = Logs.reader("csv", null, null);
    for (int i = 0; i < 600; i++) {
      loader.load(reader, write("sms" + i, "time,keys\n" + (1_709_460_000 + i / 2) + ",2\n"));
    }

    assertThat(loader.topic).hasSize(300);
  }

  @Test
  void aBookmarkIsTheSameForManyPins() throws IOException {
    Set<String> stored = new HashSet<>();
    for (int pin = 1000; pin < 1600; pin++) {
      Loader fresh = new Loader();
      fresh.load(Logs.reader("lines", null, null), write("log", numbers(0, 32) + pin + "\n"));
      JsonNode bookmark = new ObjectMapper().readTree(fresh.stored.values().iterator().next());
      stored.add(bookmark.get("sent").toString());
    }

    assertThat(stored).hasSizeLessThanOrEqualTo(256);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aLogThatIsMovedAwayOrPackedWithXzIsNamedWithItsLastLine(boolean packed) throws IOException {
    ReadSettings reader = Logs.reader("lines", null, null);
    Path log = write("log", "2\n\n3\n");
    loader.follow(reader, log, -1, 2);
    loader.stopFollowing();
    loader.waitAMinute();
    Files.move(log, Files.createDirectory(directory.resolve("old")).resolve("log.1"));
    if (packed) {
      loader.write(directory.resolve("log.1.xz"), HexFormat.of().parseHex("fd377a585a000a320a"));
    }
    loader.waitAMinute();
    write("log", packed ? "2\n3\n" : "4\n");

    Loader.Report report = loader.follow(reader, directory, -1, 2);
    loader.stopFollowing();
    loader.follow(reader, directory, -1, 2);
    loader.stopFollowing();

    assertThat(String.join("", loader.topic)).isEqualTo(packed ? "2323" : "234");
    assertThat(report.faults().toString().contains("log.1.xz is packed with xz")).isEqualTo(packed);
    assertThat(loader.remarks)
        .singleElement()
        .asString()
        .contains(log + " can no longer be found. It was sent up to its line 3.")
        .contains("send only the rows after that");
  }

  @Test
  void aFollowerHoldsFewFilesOpenAndStillSeesEachGrow() throws IOException {
    ReadSettings reader = Logs.reader("lines", null, null);
    for (int i = 0; i < 600; i++) {
      write("caller" + i + ".txt", "2\n");
    }
    UnixOperatingSystemMXBean system =
        (UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
    long before = system.getOpenFileDescriptorCount();

    loader.follow(reader, directory, -1, 2);
    assertThat(system.getOpenFileDescriptorCount() - before).isLessThan(300);
    for (int i = 0; i < 600; i += 2) {
      write("caller" + i + ".txt", "2\n3\n");
    }
    loader.follow(reader, directory, -1, 30);
    loader.stopFollowing();

    assertThat(loader.topic).hasSize(900).filteredOn("3"::equals).hasSize(300);
  }

  @Test
  void aCallGoesOnThroughMoreFilesThanAreOpenAtOnce() throws IOException {
    for (int i = 0; i < 300; i++) {
      write(
          "part%03d".formatted(i),
          "time,key\n" + (1_709_460_000_000L + i / 10 * 60_000 + i % 10 * 100) + ",2\n");
    }
    loader.waitAMinute();

    loader.load(
        Logs.reader(Logs.reader("csv", null, null).spec().format(), "digits"),
        Rotation.filesAt(directory),
        -1,
        () -> {});

    assertThat(loader.topic).hasSize(30).containsOnly("2222222222");
  }

  @ParameterizedTest
  @CsvSource({"true, 2/3/", "false, 2/3/", "true, 2/", "false, 2/"})
  void aNewLogThatStartsAsTheRotatedOneDidIsSentWhole(boolean bothAreGiven, String fresh)
      throws IOException {
    ReadSettings reader = Logs.reader("lines", null, null);
    load("lines", "2\n");
    Path log = directory.resolve("log");
    Path older = Files.move(log, directory.resolve("log.1"));
    loader.write(log, fresh.replace('/', '\n').getBytes(UTF_8));
    for (int run = 0; run < 2; run++) {
      assertThat(
              (bothAreGiven ? loader.load(reader, older, log) : loader.load(reader, log)).isClean())
          .isTrue();
      assertThat(String.join("/", loader.topic) + "/").isEqualTo("2/" + fresh);
    }
  }

  @Test
  void aShortLogThatIsCopiedButNotYetTruncatedIsRefused() throws IOException {
    load("lines", numbers(0, 6));
    write("log.1", numbers(0, 6));

    assertThat(loadFolder().failure()).contains("to tell a copy from an earlier log");
    loader.waitAMinute();
    write("log", numbers(0, 2));
    assertThat(loadFolder().isClean()).isTrue();

    assertThat(loader.topic).hasSize(8);
  }
}
