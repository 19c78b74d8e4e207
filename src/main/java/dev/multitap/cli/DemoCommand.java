package dev.multitap.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.multitap.broker.EmbeddedBroker;
import dev.multitap.cluster.Cluster;
import dev.multitap.cluster.ClusterException;
import dev.multitap.pipeline.HeaderNames;
import dev.multitap.pipeline.Settings;
import dev.multitap.service.Service;
import dev.multitap.topics.Progress;
import dev.multitap.topics.Scan;
import dev.multitap.topics.Sender;
import dev.multitap.topics.TimeRange;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.LockSupport;
import org.apache.commons.io.file.PathUtils;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "demo",
    description = "Send some examples through a temporary broker and the service.",
    footer = "  multitap demo")
final class DemoCommand implements Callable<Integer> {
  private static final Duration PATIENCE = Duration.ofSeconds(90);

  private record Example(String dialect, String keys) {}

  private static final List<Example> EXAMPLES =
      List.of(
          new Example("jiugongge", "22 5555 22 666 00 88 888 7777 4444 666 44"),
          new Example("zjw", "9 666 0 33 0 555 33"),
          new Example("zjw", "444 0 555 666 888 33 0 999 666 88"),
          new Example("zjw", "44 4x4"));

  @ParentCommand private Main main;

  @Override
  public Integer call() throws IOException {
    Console console = main.console;
    Logging.warningsOnly();
    console.note("Starting a temporary Kafka broker and the service...");
    try (Lifetime lifetime = new Lifetime(false)) {
      Path data = Files.createTempDirectory("multitap-demo");
      lifetime.own(() -> PathUtils.deleteDirectory(data));
      EmbeddedBroker broker = lifetime.own(EmbeddedBroker.start(0, data));
      Settings settings =
          Settings.of(Map.of("bootstrap.servers", broker.address(), "multitap.partitions", "1"));
      Cluster cluster = lifetime.own(Cluster.connect(settings));
      lifetime.own(Service.start(cluster));

      console.print("Sent to " + settings.inputTopic() + ":");
      Sender sender = lifetime.own(new Sender(cluster));
      for (Example example : EXAMPLES) {
        sender.send(
            null, example.keys.getBytes(UTF_8), SendCommand.dialectHeader(example.dialect), 0);
        console.print(row(example.dialect, example.keys));
      }
      sender.flush();
      showResults(cluster, console);
    }
    return ExitCode.SUCCESS;
  }

  private static void showResults(Cluster cluster, Console console) {
    Settings settings = cluster.settings();
    List<ConsumerRecord<byte[], byte[]>> texts = List.of();
    List<ConsumerRecord<byte[], byte[]>> deadLetters = List.of();
    for (Instant deadline = Instant.now().plus(PATIENCE);
        texts.size() + deadLetters.size() < EXAMPLES.size(); ) {
      if (Instant.now().isAfter(deadline)) {
        throw new ClusterException(
            "The service did not answer in time; try again on a less busy machine.", null);
      }
      LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
      texts = readAll(cluster, settings.outputTopic());
      deadLetters = readAll(cluster, settings.deadLetterTopic());
    }
    console.print("Read from " + settings.outputTopic() + ":");
    texts.forEach(
        text ->
            console.print(
                row(
                    HeaderNames.lastText(text.headers(), HeaderNames.DIALECT),
                    Printable.preview(text.value()))));
    console.print("Read from " + settings.deadLetterTopic() + ":");
    deadLetters.forEach(
        letter -> console.print(ReadCommand.describe(letter).indent(2).stripTrailing()));
    console.print(
        """
        Try next:
          multitap decode 4433555555666
          multitap run --embedded
          multitap send --dialect zjw 44 444 && multitap read --follow\
        """);
    console.flush();
  }

  private static List<ConsumerRecord<byte[], byte[]>> readAll(Cluster cluster, String topic) {
    List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>();
    Scan.of(cluster, topic, TimeRange.ALL).forEach(records::add, Progress.IGNORED);
    return records;
  }

  private static String row(@Nullable String dialect, String text) {
    return String.format("  %-10s %s", dialect, text);
  }
}
