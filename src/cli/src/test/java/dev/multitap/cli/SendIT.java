package dev.multitap.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.multitap.files.Logs;
import dev.multitap.testing.Child;
import dev.multitap.testing.Records;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.ProducerInterceptor;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SendIT {
  private final Rig rig = new Rig();

  @TempDir Path directory;

  @AfterEach
  void stop() throws Exception {
    rig.close();
  }

  @Test
  void thePageShowsWhatHappens() throws IOException {
    int examples =
        LogsPage.check(
            "send",
            directory,
            words -> {
              Run run = rig.run(String.join(" ", words));
              return new Run(0, run.out(), run.err().replace(rig.input, "multitap-input"));
            });
    assertThat(examples).isEqualTo(3);
    assertThat(Rig.eventually().until(this::records, all -> all.size() >= 4))
        .containsExactlyInAnyOrder(
            "ann 44 444 [dialect=zjw, origin=march.csv:3, origin.id=c839,"
                + " origin.time=1709460001000]",
            "bo 6666 555 [dialect=jiugongge, origin=march.csv:5, origin.id=f293,"
                + " origin.time=1709460002000]",
            "null 44 444 [dialect=zjw, origin=keys.txt:1, origin.id=8a5d]",
            "null 666 55 [dialect=zjw, origin=keys.txt:2, origin.id=c714]");
  }

  @Test
  void itReportsWhatItRefusedAndWhatItWrote() {
    Run run =
        rig.run(
            """
            {"value":"2","note":1}
            {"vaule":"2"}
            nonsense
            {"value":22}
            {"tstype":"create","headers":["a","1","b",null],"key":null,"payload":"22"}
            """,
            "send --json --dialect zjw");
    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.err())
        .contains(
            "(stdin):2:1: BAD_SYNTAX", "(stdin):3:1:", "(stdin):4:1:", ": 2. Lines refused: 3.");
    assertThat(records()).containsExactly("null 2 [dialect=zjw]", "null 22 [a=1, b, dialect=zjw]");
  }

  @Test
  void itSaysWhenItsInputLooksWrong() {
    assertThat(rig.run("4\u00004\u0000", "send").err()).contains("--encoding", "With no --dialect");
    assertThat(rig.run("４", "send --dialect zjw --encoding US-ASCII").err())
        .contains("Lines refused: 1.");
    assertThat(rig.run("{\"keys\":\"2\"}", "send -d zjw").err()).contains("--format json");
    assertThat(rig.run("2", "send --once").err()).contains("needs --file");
  }

  @Test
  void forATopicOfJsonItWrapsOnlyTheKeysThatItHasFound() {
    rig.settings.putAll(Map.of("multitap.format", "json", "multitap.keys.field", "/a/b~1c"));
    rig.run("send 2").lines();
    assertThat(rig.run("k=3\nnoise", "send --pattern k=(?P<keys>.*)").err())
        .contains("Lines that did not match: 1.");
    rig.run("\"4\"", "send").lines();
    assertThat(records())
        .containsExactly(
            "null {\"a\":{\"b/c\":\"2\"}} []", "null {\"a\":{\"b/c\":\"3\"}} []", "null \"4\" []");
  }

  @Test
  void aRecordThatDoesNotFitEvenPackedIsRefusedAndTheRestIsSent() {
    rig.createTopic(rig.input, Map.of("max.message.bytes", "1000"));
    String packable = "2".repeat(5000);
    String dense = IntStream.range(0, 2000).boxed().toList().toString();
    Run run = rig.run(String.join("\n", "2", packable, dense, "3"), "send -d zjw");
    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.err()).contains("(stdin):3:1: TOO_LARGE", ": 3. Lines refused: 1.");
    assertThat(values()).containsExactly("2", packable, "3");
  }

  @Test
  void aFailedRunSaysThatItsCountMayBeShort() {
    rig.createTopic(rig.input, Map.of("cleanup.policy", "compact"));
    Run run = rig.run("send -d zjw 2");
    assertThat(run.exitCode()).isEqualTo(3);
    assertThat(run.err()).contains(rig.input + ": at least 0.", "--once");
  }

  @Test
  void aSignalGivesTheTrueCount() throws IOException {
    rig.createTopic(rig.input, Map.of());
    Path file = Files.writeString(directory.resolve("keys"), "2\n".repeat(20_000_000));
    Child send = rig.spawn("send -d zjw -f " + file);
    Rig.eventually().until(() -> rig.end(rig.input) > 0);
    assertThat(send.terminate()).isEqualTo(143);
    assertThat(send.output())
        .contains(rig.input + ": " + rig.end(rig.input) + ".", "--once")
        .doesNotContain("multitap:");
  }

  @Test
  void onceSurvivesAKillAndKnowsTheFileWhenItIsPackedAndLonger() throws IOException {
    rig.createTopic(rig.input, Map.of());
    List<String> lines = IntStream.range(0, 150_000).mapToObj(Integer::toString).toList();
    Path file = Files.write(directory.resolve("keys"), lines.subList(0, 149_000));
    try (Child send =
        rig.spawn(
            "send --once -d zjw -f "
                + file
                + " -X producer.interceptor.classes="
                + HeldMidway.class.getName())) {
      Rig.eventually().failFast(() -> !send.isAlive()).until(() -> send.output().contains("held"));
    }
    byte[] longer = (String.join("\n", lines) + "\n").getBytes(UTF_8);
    Path packed = Files.write(directory.resolve("keys.1.gz"), Logs.gzip(longer));
    assertThat(rig.run("send --once -d zjw -f " + packed + " " + packed).err())
        .contains("Messages sent before: ");
    // The commit's markers reach the partitions a moment after the command has ended.
    List<String> values = Rig.eventually().until(this::values, all -> all.size() >= lines.size());
    assertThat(values.equals(lines)).as("each line once, in order").isTrue();
  }

  /** Holds a run for good inside its second transaction, so that a kill always comes midway. */
  public static final class HeldMidway implements ProducerInterceptor<byte[], byte[]> {
    private int sinceBookmark = -1;

    @Override
    public ProducerRecord<byte[], byte[]> onSend(ProducerRecord<byte[], byte[]> record) {
      if (sinceBookmark >= 0 || record.topic().endsWith("-sent")) {
        sinceBookmark++;
      }
      if (sinceBookmark == 1000) {
        System.out.println("held");
        new CompletableFuture<Void>().join();
      }
      return record;
    }

    @Override
    public void configure(Map<String, ?> settings) {}

    @Override
    public void close() {}
  }

  private List<String> values() {
    return rig.committed(rig.input).stream().map(record -> Records.text(record.value())).toList();
  }

  private List<String> records() {
    return rig.committed(rig.input).stream()
        .map(
            record ->
                Records.text(record.key())
                    + " "
                    + Records.text(record.value())
                    + " "
                    + Records.describe(record.headers())
                        .toString()
                        .replace(directory + "/", "")
                        .replaceAll("(origin.id=\\w{4})\\w{28}", "$1"))
        .toList();
  }
}
