package dev.multitap.cli;

import dev.multitap.keypad.ErrorCode;
import dev.multitap.keypad.Rejection;
import dev.multitap.logs.LogFile;
import dev.multitap.logs.LogReader;
import dev.multitap.logs.Resumption;
import dev.multitap.logs.Row;
import dev.multitap.pipeline.InternalSettings;
import dev.multitap.pipeline.Settings;
import dev.multitap.topics.OnceSender;
import dev.multitap.topics.Sender;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One run of {@code send}. However it ends, closing it prints what has been written. */
final class Upload implements AutoCloseable {
  private final Console console;
  private final InputOptions options;
  private final Settings settings;
  private final LogReader reader;
  private final RecordMaker maker;
  private final Sender sender;

  // A signal closes the upload from another thread, which reads the counts.
  private volatile boolean closed;
  private boolean finished;
  private long refused;
  private long unmatched;
  private long sentBefore;
  private boolean heldBack;
  private boolean advised;

  Upload(
      Console console,
      InputOptions options,
      Settings settings,
      LogReader reader,
      RecordMaker maker,
      Sender sender) {
    this.console = console;
    this.options = options;
    this.settings = settings;
    this.reader = reader;
    this.maker = maker;
    this.sender = sender;
  }

  /** Returns the exit code. */
  int run(InputOptions.Input input) throws IOException {
    try (ProgressDisplay progress = new ProgressDisplay("Sending", false)) {
      if (sender instanceof OnceSender once) {
        for (LogFile file : input.files()) {
          resume(file, once, () -> progress.update(input.bytesRead(), input.size()));
        }
      } else {
        input.read(reader, progress, batch -> batch.rows().forEach(this::take));
      }
      sender.flush();
      finished = true;
    } catch (RuntimeException e) {
      // After a signal, the failure is only that the producer is closed.
      if (!closed) {
        throw OnceSender.explain(e);
      }
    }
    return refused == 0 && !heldBack ? ExitCode.SUCCESS : ExitCode.REJECTED;
  }

  private void resume(LogFile file, OnceSender once, Runnable afterCommit) throws IOException {
    Resumption rest = new Resumption(reader, file, once::bookmarks);
    sentBefore += rest.done();
    boolean whole;
    try {
      whole =
          rest.read(
              row -> {
                take(row);
                if (once.isDue()) {
                  once.commit(rest.bookmark());
                  afterCommit.run();
                }
              });
    } catch (IOException damaged) {
      commitRest(once, rest);
      throw damaged;
    }
    commitRest(once, rest);
    if (!whole) {
      heldBack = true;
      console.note(
          file.name()
              + " has changed within --idle, so its end may be half written and is not sent yet;"
              + " run this again later.");
    }
  }

  private static void commitRest(OnceSender once, Resumption rest) {
    if (once.isOpen()) {
      once.commit(rest.bookmark());
    }
  }

  private void take(Row row) {
    if (row instanceof Row.Message message) {
      Rejection fault = send(message);
      if (fault != null) {
        refuse(message.place(), fault);
      }
    } else if (row instanceof Row.Fault fault) {
      refuse(fault.place(), fault.rejection());
    } else if (row instanceof Row.Remark remark) {
      console.note(remark.sentence());
    } else if (row instanceof Row.Unmatched) {
      unmatched++;
    }
  }

  private @Nullable Rejection send(Row.Message message) {
    int maxBytes = reader.maxMessageBytes();
    if (message.keys().length > maxBytes) {
      return new Rejection(
          ErrorCode.TOO_LARGE, "The message is over " + maxBytes + " bytes; split it.");
    }
    if (options.isGarbled(message.keys())) {
      return new Rejection(
          ErrorCode.BAD_CHARACTER, "Some bytes are not in the encoding given; check --encoding.");
    }
    if (!advised && !maker.fromJson()) {
      advised = true;
      advise(message);
    }
    try {
      RecordJson record = maker.make(message);
      return sender.send(record.key(), record.value(), record.headers(), record.partition())
          ? null
          : new Rejection(
              ErrorCode.TOO_LARGE,
              "The record is over the topic's max.message.bytes or the producer's"
                  + " max.request.size; split it, or raise them.");
    } catch (IOException e) {
      return new Rejection(ErrorCode.BAD_SYNTAX, String.valueOf(e.getMessage()));
    }
  }

  /** These are only warnings, because the service may have settings that this command lacks. */
  private void advise(Row.Message first) {
    boolean topicHoldsJson = new InternalSettings(settings).jsonKeysField().isPresent();
    boolean goesAsItIs = reader.layout().isBare() && maker.keysField() == null;
    Optional<String> wrapped =
        goesAsItIs && !topicHoldsJson ? InputOptions.wrapperAdvice(first.keys()) : Optional.empty();
    wrapped
        .map(advice -> first.place() + ": sent as it is, though it is not bare keys. " + advice)
        .or(
            () ->
                options
                    .encodingAdvice(first.keys())
                    .map(advice -> first.place().file() + " does not look like text. " + advice))
        .ifPresent(console::note);
    boolean mayNameItsOwn = goesAsItIs && topicHoldsJson;
    if (first.labels().dialect() == null && settings.defaultDialect().isEmpty() && !mayNameItsOwn) {
      console.note(
          "With no --dialect, these become dead letters unless the service has a default dialect.");
    }
  }

  private void refuse(Row.Place place, Rejection rejection) {
    refused++;
    console.note(place.file(), place.line() - 1, rejection);
  }

  @Override
  public void close() {
    closed = true;
    sender.close();
    console.note(
        "Records written to "
            + settings.inputTopic()
            + (sender.isInDoubt() ? ": at least " : ": ")
            + sender.written()
            + "."
            + count("Lines refused", refused)
            + count("Lines that did not match", unmatched)
            + count("Messages sent before", sentBefore));
    if (!finished
        && !(sender instanceof OnceSender)
        && (sender.isInDoubt() || sender.written() > 0)) {
      console.note("Sending it again would double them. With --once, a load can be resumed.");
    }
  }

  private static String count(String what, long count) {
    return count == 0 ? "" : " " + what + ": " + count + ".";
  }
}
