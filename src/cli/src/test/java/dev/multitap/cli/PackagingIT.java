package dev.multitap.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.multitap.testing.Child;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The archive, the launcher and the manual's programs, as a user meets them. */
class PackagingIT {
  @TempDir Path directory;

  @Test
  void theArchiveRunsTheDemoThroughALinkFromAPathWithSpaces() throws IOException {
    Path home = Files.createDirectory(directory.resolve("with space"));
    Path temporary = Files.createDirectory(directory.resolve("tmp"));
    String name = "multitap-" + System.getProperty("version");
    assertThat(
            new Child(
                    Map.of(),
                    List.of("tar", "xzf", "target/" + name + ".tar.gz", "-C", home.toString()))
                .awaitExit())
        .isZero();
    Path link =
        Files.createSymbolicLink(
            directory.resolve("link"), Path.of("with space", name, "bin/multitap"));

    Child demo =
        new Child(
            Map.of("JAVA_OPTS", "-Xmx256m -Djava.io.tmpdir=" + temporary),
            List.of(link.toString(), "demo"));
    demo.awaitSuccess();
    assertThat(Files.readString(Path.of("README.md")))
        .contains(demo.output().replace(link.toString(), "bin/multitap"));
    assertThat(temporary).isEmptyDirectory();

    Child encode =
        new Child(
            Map.of("LC_ALL", "C"),
            List.of(
                "sh",
                "-c",
                "\"$0\" encode --dialect german $(printf '\\303\\234')",
                link.toString()));
    encode.awaitExit();
    assertThat(encode.output()).isEqualTo("8888\n");

    Child tab =
        new Child(
            Map.of(),
            List.of(
                "bash",
                "-c",
                "source <(\"$0\" completion); COMP_LINE='multitap decode -d old-';"
                    + " COMP_WORDS=($COMP_LINE); COMP_CWORD=3; _complete_multitap 2>/dev/null; echo"
                    + " $COMPREPLY",
                link.toString()));
    tab.awaitExit();
    assertThat(tab.output()).isEqualTo("old-phone-pad\n");
  }

  @Test
  void theEmbeddedBrokerKeepsItsDataAndServesTheManualsJavaClient() throws Exception {
    int port = Child.freePort();
    List<String> run =
        List.of(
            "run",
            "--embedded",
            "--port",
            Integer.toString(port),
            "--data-dir",
            directory.resolve("data").toString());
    Matcher example =
        Pattern.compile("(?s)```java\n(.*?)```")
            .matcher(Files.readString(Path.of("docs/clients.md")));
    assertThat(example.find()).isTrue();
    Path source =
        Files.writeString(
            directory.resolve("Hello.java"),
            example.group(1).replace("localhost:9092", "127.0.0.1:" + port));

    try (Child service = Child.java(Map.of(), Main.class.getName(), run)) {
      Rig.eventually()
          .until(() -> Run.of("", "status --bootstrap-server 127.0.0.1:" + port).exitCode() == 0);
      try (Child hello = Child.java(Map.of(), source.toString(), List.of())) {
        hello.awaitSuccess();
        assertThat(hello.output()).isEqualTo("HI\n");
      }
      assertThat(service.terminate()).isZero();
    }
    try (Child again = Child.java(Map.of(), Main.class.getName(), run)) {
      Rig.eventually()
          .untilAsserted(
              () ->
                  assertThat(Run.of("", "read --bootstrap-server 127.0.0.1:" + port).lines())
                      .containsExactly("HI"));
      assertThat(again.isAlive()).isTrue();
    }
  }
}
