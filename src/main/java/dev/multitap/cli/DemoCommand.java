package dev.multitap.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.multitap.broker.EmbeddedBroker;
import dev.multitap.cluster.Cluster;
import dev.multitap.cluster.ClusterException;
import dev.multitap.pipeline.HeaderNames;
import dev.multitap.pipeline.Settings;
import dev.multitap.service.Service;
import dev.multitap.topics.Progress;
import dev.multitap.topics.Scan;
import dev.multitap.topics.TimeRange;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.LockSupport;
import org.apache.commons.io.file.PathUtils;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "demo",
    description = "Send some examples through a temporary broker and the service.",
    footer = "  multitap demo")
final class DemoCommand implements Callable<Integer> {
  private static final Duration PATIENCE = Duration.ofSeconds(90);

  /** A value for the input, and its dialect header if it has one. */
  private record Example(@Nullable String dialect, String value) {}

  private static final List<Example> BARE_KEYS =
      List.of(
          new Example("jiugongge", "22 5555 22 666 00 88 888 7777 4444 666 44"),
          new Example("zjw", "9 666 0 33 0 555 33"),
          new Example("zjw", "444 0 555 666 888 33 0 999 666 88"),
          new Example("zjw", "44 4x4"));

  private static final List<Example> EVENTS =
      List.of(new Example(null, "{\"id\":7,\"dialect\":\"zjw\",\"keys\":\"44 444\"}"));

  private static final Map<String, String> FOR_EVENTS =
      Map.of(
          "application.id",
          "events",
          "multitap.format",
          "json",
          "multitap.input.topic",
          "events",
          "multitap.output.topic",
          "event-texts",
          "multitap.dlq.topic",
          "event-dlq");

  @ParentCommand private Main main;

  @Override
  public Integer call() throws IOException {
    Console console = main.console;
    Logging.warningsOnly();
    console.note("Starting a temporary Kafka broker and the service...");
    try (Lifetime lifetime = new Lifetime(false)) {
      Path data = Files.createTempDirectory("multitap-demo");
      lifetime.own(() -> PathUtils.deleteDirectory(data));
      String broker = lifetime.own(EmbeddedBroker.start(0, data)).address();
      show(BARE_KEYS, startPipeline(broker, Map.of(), lifetime));
      console.print("And with multitap.format=json:");
      show(EVENTS, startPipeline(broker, FOR_EVENTS, lifetime));
      // The launcher says how it was called, since a checkout is on nobody's path.
      console.print(
          """
          Try next:
            %1$s decode 4433555555666
            %1$s run --embedded
            %1$s send --dialect zjw 44 444 && %1$s read --follow\
          """
              .formatted(System.getProperty("multitap.command", "multitap")));
      console.flush();
    }
    return ExitCode.SUCCESS;
  }

  private static Cluster startPipeline(
      String broker, Map<String, String> overrides, Lifetime lifetime) {
    Map<String, String> all = new HashMap<>(overrides);
    all.putAll(Map.of("bootstrap.servers", broker, "multitap.partitions", "1"));
    Settings settings = Settings.of(all);
    lifetime.own(new Service(settings)).start();
    return lifetime.own(Cluster.connect(settings));
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The results are awaited on their topics.
  private void show(List<Example> examples, Cluster cluster) {
    Console console = main.console;
    Settings settings = cluster.settings();
    console.print("Sent to " + settings.inputTopic() + ":");
    try (var producer = cluster.clients().producer(List.of(settings.inputTopic()), Map.of())) {
      for (Example example : examples) {
        var record =
            new ProducerRecord<byte[], byte[]>(
                settings.inputTopic(), example.value.getBytes(UTF_8));
        if (example.dialect != null) {
          record.headers().add(HeaderNames.DIALECT, example.dialect.getBytes(UTF_8));
        }
        producer.send(record);
        console.print(row(example.dialect, example.value));
      }
    }
    awaitResults(cluster, examples.size());
    console.print("Read from " + settings.outputTopic() + ":");
    for (var text : readAll(cluster, settings.outputTopic())) {
      console.print(
          row(
              HeaderNames.lastText(text.headers(), HeaderNames.DIALECT),
              Printable.preview(text.value())));
    }
    for (var letter : readAll(cluster, settings.deadLetterTopic())) {
      console.print("Read from " + settings.deadLetterTopic() + ":");
      console.print(ReadCommand.describe(letter).indent(2).stripTrailing());
    }
    console.flush();
  }

  private static void awaitResults(Cluster cluster, int count) {
    Settings settings = cluster.settings();
    Instant deadline = Instant.now().plus(PATIENCE);
    while (readAll(cluster, settings.outputTopic()).size()
            + readAll(cluster, settings.deadLetterTopic()).size()
        < count) {
      if (Instant.now().isAfter(deadline)) {
        throw new ClusterException(
            "The service did not answer in time; try again on a less busy machine.", null);
      }
      LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
    }
  }

  private static List<ConsumerRecord<byte[], byte[]>> readAll(Cluster cluster, String topic) {
    List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>();
    Scan.of(cluster, topic, TimeRange.ALL).forEach(records::add, Progress.IGNORED);
    return records;
  }

  private static String row(@Nullable String dialect, String text) {
    return String.format("  %-10s %s", requireNonNullElse(dialect, ""), text);
  }
}
