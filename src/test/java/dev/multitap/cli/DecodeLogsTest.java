package dev.multitap.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.multitap.files.Logs;
import dev.multitap.testing.Child;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code decode} on files in each format. In the tables, a slash with spaces is a line end. */
class DecodeLogsTest {
  @TempDir Path directory;

  @Test
  void thePageShowsWhatHappens() throws IOException {
    assertThat(
            LogsPage.check(
                "decode", directory, words -> Run.of(new byte[0], words.toArray(String[]::new))))
        .isGreaterThan(8);
  }

  @ParameterizedTest
  @ValueSource(strings = {"asterisk", "freeswitch", "multimon", "evtest", "csv", "json"})
  void eachFormatCountsAKeyOnce(String format) {
    String file = "src/test/resources/dev/multitap/files/" + format + ".log";
    assertThat(Run.of("", "decode -d zjw --format " + format + " -f " + file))
        .isEqualTo(new Run(0, "HI\n", ""));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          -d zjw --format csv   | Keys;; / id;keys / 2;22 / id;keys / 3;2;; | id;keys;text;error / 2;22;B; / 3;2;A;
          -d zjw --format csv   | id, keys, text / 1, "2, 2"                | id, keys, text,multitap.text,error / 1,"2, 2",,AA,
          -d zjw --format csv   | keys,note / 2,"a / ""b"" / c" / 3         | keys,note,text,error / 2,"a / ""b"" / c",A, / 3,,D,
          -d zjw --format csv   | keys,time                                 | keys,time,text,error
          -d zjw --format csv   | keys,time / 2,3 May                       | keys,time,text,error / 2,3 May,A,
          -d nokia --format csv | keys / 11111111111 2                      | keys,text,error / 11111111111 2,'@a,
          -d zjw --format csv   | time,key / 0,2 / 1000,2.0 / 2001,2        | BA
          -d zjw --format csv   | time,key / 0,2 / 30000,3 / 60001,4        | AD / G
          -d zjw --format csv   | time,key / 0,2 / 0.5,2 / 2,2              | BA
          -d zjw --format csv --time-format seconds | time,key / 1,2 / 1.5,2 / 3,2 | BA
          -d zjw --format csv --time-format microseconds | time,key / 0,2 / 900000,2 | B
          -d zjw --format csv   | time,sender,key / 99000,a,2 / 1,b,3 / 99300,a,2 / 301,b,3 | B / E
          -d zjw --format csv   | time,key / 9,2 / 0,3                      | DA
          -d zjw --format csv   | time,key / 9,2 / 9,2 / 20,3 / 9,2         | AD
          -d zjw --format csv   | time,sender,id,key / 9,a,1,2 / 9,a,2,2    | B
          -d zjw --format csv   | time,key / 1,2 / 1.5,2 / 3,2              | BA
          -d zjw --format csv   | time,key / 1,2 / 100,3 / 100.5,3          | A / E
          -d zjw --format csv   | time,sender,key / 0,a,2 / 99000,b,3 / 300,a,2 | D / B
          -d zjw --format csv   | time,key / 23:59:59.8,4 / 00:00:00.1,4    | H
          -d zjw --format csv --idle 1d | time,key / 0,2 / 80000000,2       | AA
          -d zjw --format csv   | id,keys / 1,2 / \uFEFFKeys,ID / 3,2       | id,keys,text,error / 1,2,A, / Keys,ID,text,error / 3,2,D,
          -d t9 --format csv    | time,key / 0,4 / 300,3 / 600,5 / 900,5 / 1200,6 | HELLO
          -d digits --format csv | key / 1 / 1 / a / #                      | 11A#
          -d digits --format csv --end key=# | key / 1 / # / 2              | 1 / 2
          -d zjw --format csv --end last=y | time,key,last / 0,2, / 9,2,y / 20,2, | B / A
          -d zjw --format csv --end type=bye | time,key,type / 0,2, / 900,3, / 500,,bye | A / D
          -d zjw --format csv --end type=bye | time,key,type / 1709460001.1,2, / 1709460001.4,2, / 1709460001,,bye | B
          -d old-phone-pad --format csv | time,key / 0,2 / 9,# / 9,# / 20,2 | A / A
          -d zjw --format multimon  | Mar  3 10:00:01 pi mm[7]: DTMF: 6 / Mar  3 10:00:01 pi mm[8]: DTMF: 2 / Mar  3 10:00:01 pi mm[7]: DTMF: 6 | A / N
          -d zjw --format freeswitch | a@x 2024-03-03 10:00:01.1 [INFO] switch_channel.c:5 RECV DTMF 4:6 / b@x 2024-03-03 10:00:01.2 [INFO] switch_channel.c:5 RECV DTMF 4:6 | G / G
          -d jiugongge --format csv | time,key / 0,2 / 9,2 / 99,3           | A3
          -d zjw-batch --format csv | time,key / 0,2 / 9,2                  | B
          -d key-count --format csv | time,key / 0,2 / 9,2 / 99,3           | BD
          -d key-log --format csv   | time,key / 0,2 / 9,3 / 99,Backspace   | a
          -d t9 --format multimon   | DTMF: 8 / DTMF: 4 / DTMF: 3           | THE
          -d run-together --format csv | time,key / 1709460001,4 / 1709460002,4 / 1709460002,3 / 1709460003,3 | HE
          -d zjw --format json  | {"keys":22,"key":{}} / "2"                | {"keys":22,"key":{},"text":"B"} / "A"
          -d zjw --format json --keys-field m --pattern k=(?P<keys>.*) | {"m":"k=2"} / {"m":""} | {"m":"k=2","text":"A"} / {"m":""}
          --pattern ^(?P<dialect>\\w+):(?P<keys>.*) | é zjw:2 / ZJW:2       | é zjw:2 / ZJW:A
          """)
  void reads(String flags, String file, String output) {
    assertThat(Run.of(lines(file), "decode " + flags)).isEqualTo(new Run(0, lines(output), ""));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          --format lines | {"keys":"2"}                        | 1 | :1:1: BAD_CHARACTER: This is a JSON object; read it with --format json.
          --format csv   | keys / 4.43356E+12                  | 1 | :2:1: BAD_SYNTAX: A spreadsheet seems
          --format csv   | keys / 33.0                         | 1 | :2:1: BAD_SYNTAX: A spreadsheet seems
          --format csv   | keys / "4,433,555"                  | 1 | :2:1: BAD_SYNTAX: A spreadsheet seems
          --format csv   | id,keys / 1,44,444                  | 1 | :2:1: BAD_SYNTAX: The row has more cells
          --format csv   | id,keys / 1,"44"4                   | 1 | :2:1: BAD_SYNTAX: A quote is not closed
          --format csv   | keys,KEYS / 2,3                     | 2 | :1 has two columns named "keys"
          --format csv   | Title / id;msg / 1;2                | 2 | Its columns are "id", "msg".
          --format csv   | Time (ms),key / 1,2                 | 2 | has no column "time"
          --format csv   | time,key / 3/4/2024,2               | 1 | :2:1: BAD_SYNTAX: The time "3/4/2024" cannot
          --format csv   | time,key / 45354.41667824,2         | 1 | a spreadsheet's count of days
          --format csv   | time,key / 0,2 / NaN,3 / 9,4        | 1 | :2:1: BAD_SYNTAX: The message lacks the press at (stdin):3
          --format csv   | time,key / NaN,3 / 9,4              | 1 | The message lacks the press at (stdin):2
          --format csv   | time,key / ,2 / 9,3                 | 1 | :3:1: BAD_SYNTAX: The message lacks the press at (stdin):2
          --format json  | {"key":2} / {"key":2,"time":9}      | 1 | :1:1: BAD_SYNTAX: The press at (stdin):2 or one before it has no time
          --format json  | {"key":2} / {"key":2,"sender":"a"}  | 1 | :1:1: BAD_SYNTAX: A press before (stdin):2 has no sender
          --format json  | {"key":2,"sender":"a"} / {"sender":"a","key": | 1 | :1:1: BAD_SYNTAX: The message lacks the press at (stdin):2
          --format json  | {"key":2,"sender":{"id":1}}         | 1 | "sender" is an object or an array
          --format json  | {"key":2,"time":[1]}                | 1 | "time" is an object or an array
          --format json  | {"keys":2} / {"key":2}              | 0 | some rows are whole messages and some are single presses
          --format json --keys-field call.keys | {"call":{"keys":2}} | 1 | is written as /call/keys.
          --format csv   | time,key / 0,2 / 99000,3 / 300,2    | 1 | :4:1: BAD_SYNTAX: This press came too late
          --format csv   | time,key / 0,2 / 25000,3 / 50000,4 / 1,2 | 1 | The clock starts again at (stdin):5
          --format csv --where kind=a | keys / 2               | 2 | has no column "kind"; check --where
          --format csv --where kind=a | kind,keys / a,2 / b,x  | 0 | Rows skipped: 1.
          --format multimon | DTMF: 6 / message repeated 2 times: [ DTMF: 6] | 1 | The message lacks the press at (stdin):2
          --format multimon | DTMF: 6 / last message repeated 2 times | 1 | this press was repeated
          --format evtest | Event: time 1.0, type 1 (EV_KEY), code 5 (KEY_4), value 1 / Event: time 1.2, >> SYN_DROPPED << | 1 | The message lacks
          --pattern (?P<keys>((2{999}){999}){999}) | 2         | 2 | --pattern is too complex
          --pattern (?P<keys>2{1,999}) --where a=b | 2 | 2 | this format has only keys
          --format csv --time-zone Mars | 2                    | 2 | --time-zone takes a zone
          --format csv   | time,key / 1709460001,2 / 1709460002,2 | 1 | too coarse to tell a pause
          --format csv   | time,key / 0,2 / 9,-                | 1 | UNMAPPED_KEY: Key "-"
          --format csv   | time,key / 0,2 / 9,1                | 1 | The presses were "2 1".
          --format csv   | time,sender,key / 0,ann,2 / 9,ANN,2 | 0 | "ann" and "ANN" are taken as two senders
          --format csv   | time,phone,key / 0,ann,2            | 0 | if "phone" tells senders apart
          --format csv   | key / 2                             | 0 | these presses have no times
          --format json  | [{"keys":"2"}]                      | 1 | jq -c
          --format json  | {"id":1}                            | 1 | No line of this file matches --format json
          --format json --sender-field who | {"key":2}         | 1 | The press has no "who"
          --format evtest | 44 444                             | 1 | No line of this file matches --format evtest
          --format morse | 2                                   | 2 | use lines, json, connect, csv, asterisk, freeswitch, multimon, evtest
          --keys-field k | 2                                   | 2 | Only --format json, connect and csv
          --pattern (.*) | 2                                   | 2 | --pattern needs one group
          --pattern é=(?P<keys>.*) | é=2x                      | 1 | :1:4: BAD_CHARACTER
          --format csv --time-format %F | 2                    | 2 | takes a Java pattern
          --idle 30      | 2                                   | 2 | --idle takes a length of time
          """)
  void refusesOrWarns(String flags, String file, int exitCode, String reason) {
    Run run = Run.of(lines(file), "decode -d zjw " + flags);
    assertThat(run.err()).contains(reason);
    assertThat(run.exitCode()).isEqualTo(exitCode);
  }

  @Test
  void autoDoesNotTakeJsonForKeys() {
    assertThat(Run.of("{\"id\":\"44 33 555 555 666\"}", "decode").err()).contains("--format json");
  }

  @Test
  void aBadJsonRowKeepsWhatItHad() {
    assertThat(Run.of("{\"n\":1.10}\n{\"n\"\n", "decode -d zjw --format json").out().lines())
        .satisfiesExactly(
            row -> assertThat(row).startsWith("{\"n\":1.10,\"error\":{\"code\":\"BAD_ENVELOPE\""),
            row -> assertThat(row).startsWith("{\"input\":\"{\\\"n\\\"\",").contains("\"line\":2"));
  }

  @Test
  void skippedRowsArePrintedOnlyAmongRows() {
    String flags = "decode -d zjw --format json --where type=a";
    assertThat(Run.of("{\"type\":1}\n{\"type\":\"a\",\"keys\":2}\n", flags).out())
        .isEqualTo("{\"type\":1}\n{\"type\":\"a\",\"keys\":2,\"text\":\"A\"}\n");
    assertThat(Run.of("{\"type\":1}\n{\"type\":\"a\",\"key\":2}\n", flags).out()).isEqualTo("A\n");
  }

  @ParameterizedTest
  @CsvSource({"1, 0", "0, 1"})
  void pastTheLimitOnSendersOnlyThoseWhoMayStillBeTypingAreRefused(int millisApart, int exitCode) {
    String presses =
        IntStream.rangeClosed(0, 150_000)
            .mapToObj(sender -> sender * millisApart + "," + sender + ",2\n")
            .collect(Collectors.joining("", "time,sender,key\n", ""));
    Run run = Run.of(presses, "decode -d zjw --format csv");
    assertThat(run.exitCode()).isEqualTo(exitCode);
    assertThat(run.out().lines().count()).isEqualTo(150_001 - exitCode);
  }

  @ParameterizedTest
  @CsvSource({
    "a4 +4 L4 a4 +4 L4, H",
    "a4 a4 +4, G",
    "a4 a3 a4 +4 a3 +3 a3 +3, GE",
    "a4 +4 a4 +4, H",
    "L4 L4, H"
  })
  void asteriskLogsSomePressesTwice(String events, String text) {
    StringBuilder log = new StringBuilder();
    for (String event : events.split(" ")) {
      String line =
          Map.of(
                  'a',
                  "end '%s' received on SIP/a, duration 9",
                  '+',
                  "end passthrough '%s' on SIP/a",
                  'L',
                  "end '%s' received on Local/1@x-1;2, duration 9")
              .get(event.charAt(0));
      log.append(
          "[2024-03-03 10:00:01.%03d] DTMF[7][C-0000000a] channel.c: DTMF %s%n"
              .formatted(log.length(), line.formatted(event.charAt(1))));
    }
    assertThat(Run.of(log.toString(), "decode -d zjw --format asterisk").lines())
        .containsExactly(text);
  }

  @Test
  void filesWhoseClocksEachStartAtZeroAreNotMingled() throws IOException {
    Files.writeString(directory.resolve("a"), "time,key\n0,4\n300,4\n");
    Files.writeString(directory.resolve("b"), "time,key\n5,2\n");
    assertThat(Run.of("", "decode -d zjw --format csv -f " + directory).lines())
        .containsExactly("H", "A");
  }

  @Test
  void aGzipFileMayBePaddedWithZeros() throws IOException {
    byte[] padded = Arrays.copyOf(Logs.gzip("2\n".getBytes(UTF_8)), 512);
    assertThat(Run.of(ArrayUtils.addAll(padded, padded), "decode", "-d", "zjw").lines())
        .containsExactly("A", "A");
  }

  @Test
  void aPipeThatIsStoppedSaysWhichMessagesWereUnderWay() throws IOException {
    try (Child decode =
        Child.java(
            Map.of(),
            Main.class.getName(),
            List.of("decode -d zjw --format csv --end key=x".split(" ")))) {
      decode.type("time,sender,key\n0,ann,4\n9,ann,4\n0,bo,2\n9,bo,x\n");
      Rig.eventually().until(() -> decode.output().startsWith("A\n"));
      decode.terminate();
      assertThat(decode.output())
          .isEqualTo(
              "A\n"
                  + "(stdin):2: stopped while a message of \"ann\" was under way; its presses so"
                  + " far were \"44\".\n");
    }
  }

  @Test
  void anOpenQuoteAndAnEndlessRowCostOnlyTheirOwnLines() {
    String file = "keys\n\"2\n" + "3\n".repeat(5000) + "2".repeat(3 << 20) + "\n4\n";
    Run run = Run.of(file, "decode -d zjw --format csv");
    assertThat(run.out()).contains("\n" + "3,D,\n".repeat(5000)).endsWith("\n4,G,\n");
    assertThat(run.err()).contains(":2:1: BAD_SYNTAX", ":5003:1: TOO_LARGE");
  }

  @Test
  void sendersThatAreNotUtf8AreNotMerged() {
    byte[] file = "time,sender,key\n0,é,2\n9,è,2\n".getBytes(ISO_8859_1);
    Run run = Run.of(file, "decode", "-d", "zjw", "--format", "csv");
    assertThat(run.out()).isEmpty();
    assertThat(run.err()).contains("--encoding");
  }

  @Test
  void aMessageGoesOnFromARotatedFileIntoTheNext() throws IOException {
    Path older = Files.write(directory.resolve("a"), Logs.gzip("time,key\n0,4\n".getBytes(UTF_8)));
    Path empty = Files.createFile(directory.resolve("b"));
    Path newer = Files.writeString(directory.resolve("c"), "key;time\n4;300\n");
    assertThat(Run.of("", "decode -d zjw --format csv -f " + older + " " + empty + " " + newer))
        .isEqualTo(new Run(0, "H\n", ""));
  }

  @Test
  void aCutGzipFileGivesWhatWasWholeAndThenFails() throws IOException {
    byte[] packed = Logs.gzip("44 444\n666 55".getBytes(UTF_8));
    Run run = Run.of(Arrays.copyOf(packed, packed.length - 4), "decode", "-d", "zjw");
    assertThat(run.out()).isEqualTo("HI\n");
    assertThat(run.err()).contains("cut short");
    assertThat(run.exitCode()).isEqualTo(2);
  }

  @Test
  void batchesComeOutInOrderAndALineWithNoKeysIsNotSkipped() {
    String texts =
        IntStream.range(0, 30_000)
            .mapToObj(i -> Integer.toString(i, 3).replace('0', 'A').replace('1', 'D') + "\n")
            .collect(Collectors.joining())
            .replace('2', 'G');
    String keys = texts.replace("A", "2 ").replace("D", "3 ").replace("G", "4 ");
    Run run = Run.of(keys + "--\n" + keys, "decode -d zjw");
    assertThat(run.out().equals(texts + texts)).isTrue();
    assertThat(run.err()).startsWith("(stdin):30001:1: EMPTY_MESSAGE");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --format lines                 | 2           | A            | 3           | D
          --format csv                   | keys / 2    | 2,A,         | 3           | 3,D,
          --format json                  | {"keys":2}  | "A"}         | {"keys":3}  | "D"}
          --format multimon --idle 200ms | DTMF: 2     | A            | DTMF: 3     | D
          """)
  void aSlowPipeGetsEachResultAtOnce(
      String flags, String first, String firstResult, String second, String secondResult)
      throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    CompletableFuture<Integer> exitCode;
    try (PipedOutputStream pipe = new PipedOutputStream()) {
      Console console =
          new Console(new PipedInputStream(pipe), out, new ByteArrayOutputStream(), Map.of());
      exitCode =
          CompletableFuture.supplyAsync(
              () -> Main.run(console, ("decode -d zjw " + flags).split(" ")));
      for (String[] step : new String[][] {{first, firstResult}, {second, secondResult}}) {
        pipe.write(lines(step[0]).getBytes(UTF_8));
        pipe.flush();
        Rig.eventually().until(() -> out.toString(UTF_8).endsWith(step[1] + "\n"));
      }
    }
    assertThat(exitCode.join()).isZero();
  }

  private static String lines(String row) {
    return row.replace(" / ", "\n") + "\n";
  }
}
