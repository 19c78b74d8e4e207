package dev.multitap.resume;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.multitap.envelope.FormatSpec;
import dev.multitap.files.Logs;
import dev.multitap.files.ReadSettings;
import dev.multitap.files.Rotation;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The rules of {@code send --once}, one history at a time. */
class OnceLoadTest extends FolderOfLogs {
  @Test
  void aFollowedFileIsFollowedThroughItsRotationButItsOlderPartsAreLeft() throws IOException {
    ReadSettings reader = Logs.reader("csv", null, null);
    loader.write(directory.resolve("log.2"), "time,key\n0,9\n".getBytes(UTF_8));
    loader.waitAMinute();
    Path log =
        loader.write(directory.resolve("log"), "time,key\n1709460001000,4\n".getBytes(UTF_8));
    loader.follow(reader, log, -1, 2);
    loader.write(log, "time,key\n1709460001000,4\n1709460001300,4\n".getBytes(UTF_8));
    Files.move(log, directory.resolve("log.1"));
    loader.write(log, "time,key\n1709460001600,4\n".getBytes(UTF_8));
    assertThat(loader.follow(reader, log, -1, 40).isClean()).isTrue();
    loader.stopFollowing();
    assertThat(loader.topic).containsExactly("444");
  }

  @Test
  void aFollowerReadsTheCopyOfATruncatedLogFirstThoughAnOlderPartHasGone() throws IOException {
    ReadSettings reader = Logs.reader("csv", null, null);
    String first = "time,key\n1709460001000,2\n";
    Path copy = write("log.1", first);
    write("log", "time,key\n");
    loader.follow(reader, directory, -1, 2);

    loader.write(directory.resolve("log.2.gz"), Logs.gzip(first.getBytes(UTF_8)));
    Files.delete(copy);
    write("log.1", "time,key\n1709460001300,3\n");
    write("log", "time,key\n1709470000000,4\n1709480000000,5\n");
    assertThat(loader.follow(reader, directory, -1, 40).isClean()).isTrue();
    loader.stopFollowing();

    assertThat(loader.topic).containsExactly("2 3", "4", "5");
  }

  @Test
  void aCallThatIsOpenWhenItsLogIsReplacedIsNotAsOldAsItsFollower() throws IOException {
    ReadSettings reader = Logs.reader("csv", null, null);
    String first = "time,key\n1709460001000,2\n";
    Path log = write("log", first);
    loader.follow(reader, directory, -1, 60);
    write("log", first + "1709460061000,3\n");
    loader.follow(reader, directory, -1, 2);

    Files.delete(log);
    write("log", first + "1709460061000,3\n");
    loader.follow(reader, directory, -1, 2);
    write("log", first + "1709460061000,3\n1709460065000,4\n");

    assertThat(loader.follow(reader, directory, -1, 40).isClean()).isTrue();
    loader.stopFollowing();
    assertThat(loader.topic).containsExactly("2", "3 4");
  }

  @Test
  void followedPressesWithNoTimesArePartedByTheClockAlsoAfterARestart() throws IOException {
    ReadSettings reader = Logs.reader("csv", null, null);
    for (String log : List.of("key\n2\n", "key\n2\n3\n")) {
      assertThat(
              loader
                  .follow(
                      reader, loader.write(directory.resolve("log"), log.getBytes(UTF_8)), -1, 40)
                  .isClean())
          .isTrue();
      loader.stopFollowing();
    }
    assertThat(loader.topic).containsExactly("2", "3");
  }

  @Test
  void aShortFileUnderAnotherKeyIsAnotherFile() throws IOException {
    load("lines", "2\n");
    loader.key = "bo";
    load("lines", "2\n3\n");
    assertThat(loader.topic).containsExactly("2", "2", "3");
  }

  static Stream<Named<String>> editedCopies() {
    List<String> reversed = new ArrayList<>(numbers(0, 510).lines().toList());
    Collections.reverse(reversed);
    return Stream.of(
        Named.of("a row changed", numbers(0, 3) + "7 7\n" + numbers(4, 500)),
        Named.of("its end cut off", numbers(0, 5)),
        Named.of("its middle alone", numbers(200, 230) + numbers(900, 910)),
        Named.of("its last rows, and more", numbers(484, 600)),
        Named.of("after another file", numbers(900, 1000) + numbers(0, 500)),
        Named.of("in reverse", String.join("\n", reversed) + "\n"));
  }

  @ParameterizedTest
  @MethodSource("editedCopies")
  void anEditedCopyIsRefusedAndItsRemedyDoublesNothing(String copy) throws IOException {
    load("lines", numbers(0, 500));
    assertThat(load("lines", copy).failure()).contains("it is shorter or has been edited");
    assertThat(load("lines", numbers(500, 600)).isClean()).isTrue();
    assertThat(loader.topic).isEqualTo(numbers(0, 600).lines().toList());
  }

  @ParameterizedTest
  @CsvSource({"0, 7", "30, 7", "0, ''", "30, ''", "30, 7/8", "60, 7/8"})
  void aRefusedRowMayBeMendedRemovedOrSplit(int place, String mended) throws IOException {
    String before = "keys\n" + numbers(100, 100 + place);
    String after = numbers(100 + place, 160);
    assertThat(load("csv", before + "4.4E+12\n" + after).faults()).hasSize(1);
    assertThat(load("csv", before + "4.4E+12\n" + after).faults()).hasSize(1);
    assertThat(
            load(
                    "csv",
                    before
                        + mended.replace("/", "\n")
                        + "\n"
                        + after.replaceAll("(\\d+)", "\"$1\""))
                .isClean())
        .isTrue();
    assertThat(loader.topic)
        .containsExactlyInAnyOrderElementsOf(
            (numbers(100, 160) + mended.replace("/", "\n")).lines().toList());
    assertThat(loader.stored).hasSize(1);
  }

  @Test
  void aLastLineWithNoEndWaitsUntilTheFileIsQuietAndIsReportedIfItGrows() throws IOException {
    Path file = loader.write(directory.resolve("log"), "2\n3".getBytes(UTF_8));
    assertThat(loader.load(Logs.reader("lines", null, null), file).waits()).isTrue();
    assertThat(loader.topic).containsExactly("2");
    assertThat(load("lines", "2\n3").isClean()).isTrue();
    assertThat(load("lines", "2\n33\n4\n").faults())
        .singleElement()
        .asString()
        .contains(":2:1:", "has grown since");
    assertThat(load("lines", "2\n33\n4\n").isClean()).isTrue();
    assertThat(loader.topic).containsExactly("2", "3", "4");
  }

  @Test
  void aFileThatIsOneMessageWaitsUntilItIsQuiet() throws IOException {
    ReadSettings reader = Logs.reader(FormatSpec.BARE, "key-log");
    Path file = loader.write(directory.resolve("log"), "0,4\n".getBytes(UTF_8));
    assertThat(loader.load(reader, file).waits()).isTrue();
    loader.write(file, "0,4\n300,4\n".getBytes(UTF_8));
    loader.waitAMinute();
    assertThat(loader.load(reader, file).isClean()).isTrue();
    assertThat(loader.topic).containsExactly("0,4\n300,4\n");
  }

  @Test
  void inALogThatIsNeverQuietACallEndsOnceNoRunHasSeenItGrowForTheIdleTime() throws IOException {
    ReadSettings reader = Logs.reader("csv", null, null);
    String log = "time,sender,key\n0,ann,2\n99000,bo,3\n";
    assertThat(
            loader
                .load(reader, loader.write(directory.resolve("log"), log.getBytes(UTF_8)))
                .waits())
        .isTrue();
    assertThat(loader.topic).isEmpty();
    loader.waitAMinute();
    loader.load(
        reader, loader.write(directory.resolve("log"), (log + "99300,bo,3\n").getBytes(UTF_8)));
    assertThat(loader.topic).containsExactly("2");
  }

  @Test
  void aMessageThatGoesOnAfterItWasSentIsReported() throws IOException {
    load("csv", "time,key\n0,4\n");
    assertThat(load("csv", "time,key\n0,4\n300,4\n99000,2\n").faults())
        .singleElement()
        .asString()
        .contains("Part of this message was sent");
    assertThat(loader.topic).containsExactly("4", "2");
  }

  @Test
  void aFileThatIsRewrittenDuringTheRunGivesNoFragment() throws IOException {
    Path file = loader.write(directory.resolve("log"), numbers(100_000, 160_000).getBytes(UTF_8));
    loader.waitAMinute();
    AtomicBoolean rewritten = new AtomicBoolean();
    Runnable rewrite =
        () -> {
          if (!rewritten.getAndSet(true)) {
            Uncheck.run(() -> Files.writeString(file, numbers(0, 99_999)));
          }
        };
    assertThat(loader.load(Logs.reader("lines", null, null), List.of(file), -1, rewrite).failure())
        .contains("truncated or rewritten");
    assertThat(loader.topic).isNotEmpty().hasSizeLessThan(60_000);
    assertThat(load("lines", numbers(100_000, 160_000)).isClean()).isTrue();
    assertThat(loader.topic.equals(numbers(100_000, 160_000).lines().toList())).isTrue();
  }

  /** The bookmark is made as docs/formats.md says that version 1 made it. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          zjw | keys/2/4.4E+12/3                                   | /4         | 2;3                  | 4
          zjw | time,sender,key/0,a,2/10,b,3/20,a,2/99000,b,4      | /200000,a,5 | b/10/3;a/0/22;b/99000/4 | 5
          t9  | time,sender,key/0,a,4/300,a,3/600,a,5/900,a,5/1200,a,6 | /99000,a,8 | a/0/4356          | 8
          """)
  void aBookmarkOfTheFirstVersionGoesOn(
      String dialect, String log, String more, String sources, String fresh) throws IOException {
    MessageDigest sha = DigestUtils.getSha256Digest();
    List<String> digests = new ArrayList<>();
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    for (String source : sources.split(";")) {
      all.write(ByteBuffer.allocate(4).putInt(source.length()).array());
      all.write(source.replace('/', '\n').getBytes(UTF_8));
      digests.add(HexFormat.of().formatHex(sha.digest(all.toByteArray())));
    }
    loader.stored.put(
        "old",
        "{\"id\":\"old\",\"first\":\"%s\",\"reached\":{\"messages\":%d,\"digest\":\"%s\"},\"early\":null,\"place\":\"log:1\"}"
            .formatted(digests.get(0), digests.size(), digests.get(digests.size() - 1))
            .getBytes(UTF_8));
    Path file =
        loader.write(
            directory.resolve("log"), ((log + more + "/").replace('/', '\n')).getBytes(UTF_8));
    loader.waitAMinute();
    for (int run = 0; run < 2; run++) {
      loader.load(Logs.reader(Logs.reader("csv", null, null).spec().format(), dialect), file);
      assertThat(loader.topic).containsExactly(fresh);
    }
  }

  /** Release 1.2.0 wrote it, for a log with a refused row and a last line with no end. */
  @Test
  void aStoredBookmarkOfTheSecondVersionGoesOn() throws IOException {
    byte[] stored = Files.readAllBytes(Path.of("src/cli/src/test/resources/bookmark-2.json"));
    loader.stored.put(new ObjectMapper().readTree(stored).get("id").asText(), stored);
    assertThat(load("csv", "keys\n" + numbers(100, 120) + "7\n8\n" + numbers(120, 126)).isClean())
        .isTrue();
    assertThat(loader.topic).containsExactly("7", "8", "125");
    assertThat(loader.stored).hasSize(1);
  }

  /** Version 2 knew a short file by its rows alone, and its name may be relative to any folder. */
  @ParameterizedTest
  @CsvSource({"ann.txt, 2/3/, 3", "ann.txt.1, 2/3/, 3", "bo.txt, 2/3/, 2/3"})
  void aShortBookmarkOfTheSecondVersionCoversItsOwnFile(String name, String text, String fresh)
      throws IOException {
    long hash = RowHashes.of("2".getBytes(UTF_8), 1);
    loader.stored.put(
        "old",
        """
        {"version":2,"id":"old","file":"ann.txt","key":null,"reached":1,"digest":%d,"firstGap":1,
         "gaps":"eJwDAAAAAAE=","anchors":[],"head":[%d],"samples":[],"tail":null,"seen":null}\
        """
            .formatted(SentRows.digestOf(0, hash), hash)
            .getBytes(UTF_8));
    loader.waitAMinute();
    write(name, text.replace('/', '\n'));

    loadFolder();

    assertThat(String.join("/", loader.topic)).isEqualTo(fresh);
  }

  @Test
  void aFolderIsReadOldestFirst() throws IOException {
    List<String> names =
        List.of(
            "app-2026-04-30.log.gz",
            "app-2026-05-01.log",
            "app.log",
            "full.10.gz",
            "full.2.gz",
            "full.1",
            "full",
            "sms.log.1",
            "sms.log");
    for (String name : names) {
      Files.createFile(directory.resolve(name));
    }
    Files.createFile(directory.resolve(".full.swp"));
    assertThat(Rotation.filesAt(directory))
        .map(file -> file.getFileName().toString())
        .isEqualTo(names);
  }
}
