package dev.multitap.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.multitap.cluster.Cluster;
import dev.multitap.keypad.Dialect;
import dev.multitap.keypad.ErrorCode;
import dev.multitap.keypad.Rejection;
import dev.multitap.logs.DialectChoice;
import dev.multitap.logs.Layout;
import dev.multitap.logs.LogFile;
import dev.multitap.logs.LogReader;
import dev.multitap.logs.Row;
import dev.multitap.pipeline.HeaderNames;
import dev.multitap.pipeline.Settings;
import dev.multitap.topics.Sender;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "send",
    description = "Send key sequences to the input topic, in order.",
    footer = {
      "  multitap send --dialect zjw 44 444",
      "  multitap send --dialect nokia --key phone-7 --file keys.log",
      "  multitap read --input --json | multitap send --json --bootstrap-server other:9092"
    })
final class SendCommand implements Callable<Integer> {
  /** A control character takes six bytes in JSON. */
  private static final int MAX_JSON_BYTES = 6 * Sender.MAX_RECORD_BYTES;

  @ParentCommand private Main main;

  @Parameters(paramLabel = "KEYS", description = "One message.")
  private List<String> words = new ArrayList<>();

  @Option(names = "--dialect", paramLabel = "D", description = "The dialect header of each record.")
  private @Nullable String dialectName;

  @Option(names = "--key", paramLabel = "K", description = "The key of each record.")
  private @Nullable String key;

  @Option(
      names = "--json",
      description = "Each line is a whole record, as `read --json` prints it.")
  private boolean json;

  @Mixin private InputOptions input;
  @Mixin private SettingsOptions options;

  private long refused;

  static List<Header> dialectHeader(String name) {
    return List.of(new RecordHeader(HeaderNames.DIALECT, name.getBytes(UTF_8)));
  }

  @Override
  public Integer call() throws IOException {
    Console console = main.console;
    Settings settings = options.load(console);
    Optional<Dialect> named = Optional.ofNullable(dialectName).map(settings.dialects()::get);
    List<Header> headers = named.map(dialect -> dialectHeader(dialect.name())).orElse(List.of());
    int maxBytes = json ? MAX_JSON_BYTES : settings.maxMessageBytes();
    InputOptions.Input source = input.open(words, console);
    try (Cluster cluster = Cluster.connect(settings)) {
      if (!json && named.isEmpty() && settings.defaultDialect().isEmpty()) {
        console.note(
            "With no --dialect, these become dead letters unless the service has a default"
                + " dialect.");
      }
      Sender sender = new Sender(cluster);
      try (sender;
          ProgressDisplay bar = new ProgressDisplay("Sending", false)) {
        if (json) {
          for (LogFile file : source.files()) {
            LogReader.readLines(
                file, maxBytes, (place, line) -> check(place, line, maxBytes, headers, sender));
          }
        } else {
          DialectChoice choice =
              DialectChoice.of(settings.dialects(), dialectName, settings.defaultDialect());
          source.read(
              new LogReader(Layout.BARE, choice, maxBytes, null),
              bar,
              batch -> {
                for (Row row : batch.rows()) {
                  if (row instanceof Row.Message line) {
                    check(line.place(), line.keys(), maxBytes, headers, sender);
                  }
                }
              });
        }
        sender.flush();
      } finally {
        console.note(
            "Records written to "
                + settings.inputTopic()
                + ": "
                + sender.written()
                + (refused == 0 ? "." : ". Lines refused: " + refused + "."));
      }
    }
    return refused == 0 ? ExitCode.SUCCESS : ExitCode.REJECTED;
  }

  private void check(
      Row.Place place, byte[] message, int maxBytes, List<Header> headers, Sender sender) {
    if (message.length > maxBytes) {
      refuse(place, ErrorCode.TOO_LARGE, "The message is over " + maxBytes + " bytes; split it.");
    } else if (input.isGarbled(message)) {
      refuse(
          place,
          ErrorCode.BAD_CHARACTER,
          "Some bytes are not in the encoding given; check --encoding.");
    } else {
      send(message, headers, place, sender);
    }
  }

  private void send(byte[] message, List<Header> dialect, Row.Place place, Sender sender) {
    RecordJson record;
    try {
      record = json ? RecordJson.read(message) : new RecordJson(null, message, List.of(), 0);
    } catch (IOException e) {
      String cause =
          e instanceof JsonProcessingException syntax
              ? syntax.getOriginalMessage()
              : e.getMessage();
      refuse(place, ErrorCode.BAD_SYNTAX, "This is no record in JSON: " + cause + ".");
      return;
    }
    if (!json && place.line() == 1) {
      input
          .encodingAdvice(message)
          .ifPresent(
              advice -> main.console.note(place.file() + " does not look like text. " + advice));
    }
    List<Header> headers = new ArrayList<>(record.headers());
    headers.removeIf(header -> !dialect.isEmpty() && header.key().equals(HeaderNames.DIALECT));
    headers.addAll(dialect);
    sender.send(
        key == null ? record.key() : key.getBytes(UTF_8),
        record.value(),
        headers,
        record.partition());
  }

  private void refuse(Row.Place place, ErrorCode code, String cause) {
    refused++;
    main.console.note(place.file(), place.line() - 1, new Rejection(code, cause));
  }
}
