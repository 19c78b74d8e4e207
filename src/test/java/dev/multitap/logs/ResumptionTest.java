package dev.multitap.logs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.lifecycle.AfterTry;
import net.jqwik.api.lifecycle.BeforeTry;

/** The rules of {@code send --once}, with a list for the topic and a map for the bookmarks. */
class ResumptionTest {
  private final List<String> sent = new ArrayList<>();
  private final Map<String, Bookmark> bookmarks = new HashMap<>();
  private Path file;

  @BeforeTry
  void start() throws IOException {
    sent.clear();
    bookmarks.clear();
    file = Files.createTempFile("multitap", ".log");
  }

  @AfterTry
  void stop() throws IOException {
    Files.delete(file);
  }

  @Property(seed = "1", tries = 200)
  void aLoadThatIsCutAtAnyByteAndKilledAtAnyRowSendsEachMessageOnce(
      @ForAll @Size(min = 1, max = 40) List<@IntRange(min = 20, max = 23) Integer> keys,
      @ForAll @Size(max = 4) List<@IntRange(min = 9, max = 400) Integer> cuts,
      @ForAll @IntRange(max = 40) int killedAfter,
      @ForAll @IntRange(max = 2) int kind)
      throws IOException {
    StringBuilder text = new StringBuilder(List.of("", "keys,note\n", "time,key\n").get(kind));
    for (int i = 0; i < keys.size(); i++) {
      String presses = (i * 40_000) + ",2\n" + (i * 40_000 + 9) + "," + keys.get(i) % 10 + "\n";
      text.append(List.of(keys.get(i) + "\r\n", keys.get(i) + ",\"a\nb\"\n", presses).get(kind));
    }
    byte[] whole = text.toString().getBytes(UTF_8);
    String format = kind == 0 ? "lines" : "csv";
    for (int cut : cuts.stream().sorted().toList()) {
      load(format, Arrays.copyOf(whole, Math.min(cut, whole.length)), killedAfter);
    }
    assertThat(load(format, Logs.gzip(whole), Integer.MAX_VALUE)).isTrue();
    load(format, whole, Integer.MAX_VALUE);
    assertThat(sent.stream().map(message -> message.replace(" ", "")))
        .containsExactlyElementsOf(keys.stream().map(String::valueOf).toList());
  }

  @Example
  void filesThatStartAlikeAreEachSentWhole() throws IOException {
    for (String text : List.of("2\n3\n", "2\n4\n", "2\n3\n5\n", "2\n3\n", "2\n4\n")) {
      load("lines", text.getBytes(UTF_8), Integer.MAX_VALUE);
    }
    assertThat(sent).containsExactly("2", "3", "2", "4", "5");
  }

  @Example
  void anEditedCopyIsRefused() throws IOException {
    String start = "2\n".repeat(Resumption.EARLY_MESSAGES);
    load("lines", (start + "3\n").getBytes(UTF_8), Integer.MAX_VALUE);
    assertThatIOException()
        .isThrownBy(() -> load("lines", (start + "4\n").getBytes(UTF_8), Integer.MAX_VALUE))
        .withMessageContaining(":17, but it is shorter or has been edited");
  }

  @Example
  void aLastLineWithNoEndWaitsUntilTheFileIsQuiet() throws IOException {
    assertThat(load("lines", "2\n3".getBytes(UTF_8), Integer.MAX_VALUE)).isFalse();
    assertThat(sent).containsExactly("2");
    Files.setLastModifiedTime(file, FileTime.fromMillis(0));
    assertThat(load("lines", Integer.MAX_VALUE)).isTrue();
    assertThat(load("lines", "2\n3".getBytes(UTF_8), Integer.MAX_VALUE)).isTrue();
    assertThat(sent).containsExactly("2", "3");
  }

  private boolean load(String format, byte[] content, int commits) throws IOException {
    Files.write(file, content);
    return load(format, commits);
  }

  /** Only so many messages are committed, as if the run were then killed. */
  private boolean load(String format, int commits) throws IOException {
    Resumption rest =
        new Resumption(
            Logs.reader(format, null, null),
            LogFile.of(file, UTF_8),
            first ->
                bookmarks.values().stream().filter(mark -> mark.first().equals(first)).toList());
    int before = sent.size();
    return rest.read(
        row -> {
          if (row instanceof Row.Message message && sent.size() - before < commits) {
            sent.add(new String(message.keys(), UTF_8));
            bookmarks.put(rest.bookmark().id(), rest.bookmark());
          }
        });
  }
}
