package dev.multitap.batch;

import dev.multitap.envelope.ForeignFormat;
import dev.multitap.envelope.FormatSpec;
import dev.multitap.files.LogReader;
import dev.multitap.files.Place;
import dev.multitap.files.Row;
import dev.multitap.keypad.ErrorCode;
import dev.multitap.keypad.Rejection;
import dev.multitap.pipeline.Config;
import dev.multitap.resume.OnceLoad;
import dev.multitap.topics.OnceSender;
import dev.multitap.topics.Progress;
import dev.multitap.topics.Sender;
import java.io.IOException;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** One run of {@code send}. However it ends, closing it says what has been written. */
public final class Upload implements AutoCloseable {
  private final Source source;
  private final Config config;
  private final LogReader reader;
  private final RecordMaker maker;
  private final Sender sender;
  private final Consumer<String> notes;
  private final MessageStream messages;

  // A signal closes the upload from another thread, which reads the counts.
  private volatile boolean closed;
  private @Nullable OnceLoad once;
  private boolean finished;
  private long refused;
  private long unmatched;
  private long skipped;
  private boolean advised;

  public Upload(
      Source source,
      Config config,
      LogReader reader,
      RecordMaker maker,
      Sender sender,
      Consumer<String> notes) {
    this.source = source;
    this.config = config;
    this.reader = reader;
    this.maker = maker;
    this.sender = sender;
    this.notes = notes;
    this.messages = new MessageStream(source, reader);
  }

  /** Returns whether everything has been sent. */
  public boolean run(Progress progress) throws IOException {
    long size = source.size();
    try {
      if (sender instanceof OnceSender transactional) {
        resume(transactional, done -> progress.update(done, size));
      } else {
        messages.read(
            batch -> {
              batch.rows().get().forEach(this::take);
              progress.update(source.bytesRead(), size);
            });
      }
      sender.flush();
      finished = true;
    } catch (RuntimeException e) {
      // After a signal, the failure is only that the producer is closed.
      if (!closed) {
        throw OnceSender.explain(e);
      }
    }
    return refused == 0 && (once == null || once.unfinished().isEmpty());
  }

  private void resume(OnceSender transactional, LongConsumer progress) throws IOException {
    OnceLoad load =
        new OnceLoad(reader, transactional.bookmarks(), maker.key(), Instant.now(), this::take);
    once = load;
    load.run(
        source.files(),
        () -> {
          if (transactional.isDue()) {
            transactional.commit(load.takeBookmarks());
            progress.accept(load.bytesDone());
          }
        },
        () -> transactional.commit(load.takeBookmarks()));
    for (String file : load.unfinished()) {
      notes.accept(
          file
              + " has changed within --idle, so its end may be half written and is not sent yet;"
              + " run this again later.");
    }
  }

  /** Returns whether the row was a message, and has been sent. */
  private boolean take(Row row) {
    if (row instanceof Row.Message message) {
      Rejection fault = send(message);
      if (fault == null) {
        return true;
      }
      refuse(message.place(), fault);
    } else if (row instanceof Row.Fault fault) {
      refuse(fault.place(), fault.rejection());
    } else if (row instanceof Row.Remark remark) {
      notes.accept(remark.sentence());
    } else if (row instanceof Row.Skipped other) {
      skipped += other.matched() ? 1 : 0;
      unmatched += other.matched() ? 0 : 1;
    }
    return false;
  }

  private @Nullable Rejection send(Row.Message message) {
    int maxBytes = reader.maxMessageBytes();
    if (message.keys().length > maxBytes) {
      return new Rejection(
          ErrorCode.TOO_LARGE, "The message is over " + maxBytes + " bytes; split it.");
    }
    if (source.isGarbled(message.keys())) {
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
              "The record is over the topic's max.message.bytes or the producer's max.request.size;"
                  + " split it, or raise them.");
    } catch (IOException e) {
      return new Rejection(ErrorCode.BAD_SYNTAX, String.valueOf(e.getMessage()));
    }
  }

  /** These are only warnings, because the service may have settings that this command lacks. */
  private void advise(Row.Message first) {
    boolean topicHoldsText = config.input().name().equals(FormatSpec.TEXT);
    boolean goesAsItIs = reader.spec().isBare() && maker.wrapper() == null;
    Optional<ForeignFormat> foreign =
        goesAsItIs && topicHoldsText ? ForeignFormat.of(first.keys()) : Optional.empty();
    foreign
        .map(
            format ->
                first.place() + ": sent as it is, though it is not bare keys. " + format.advice())
        .or(
            () ->
                source
                    .encodingAdvice(first.keys())
                    .map(advice -> first.place().file() + " does not look like text. " + advice))
        .ifPresent(notes);
    boolean mayNameItsOwn = goesAsItIs && !topicHoldsText;
    if (first.about().dialect() == null && config.defaultDialect() == null && !mayNameItsOwn) {
      notes.accept(
          "With no --dialect, these become dead letters unless the service has a default dialect.");
    }
  }

  private void refuse(Place place, Rejection rejection) {
    refused++;
    notes.accept(place.describe(rejection));
  }

  @Override
  public void close() {
    closed = true;
    sender.close();
    messages.underWay().forEach(notes);
    notes.accept(
        "Records written to "
            + config.inputTopic()
            + (sender.isInDoubt() ? ": at least " : ": ")
            + sender.written()
            + "."
            + count("Lines refused", refused)
            + count("Lines that did not match", unmatched)
            + count("Rows skipped", skipped)
            + count("Messages sent before", once == null ? 0 : once.sentBefore()));
    if (!finished
        && !(sender instanceof OnceSender)
        && (sender.isInDoubt() || sender.written() > 0)) {
      notes.accept("Sending it again would double them. With --once, a load can be resumed.");
    }
  }

  private static String count(String what, long count) {
    return count == 0 ? "" : " " + what + ": " + count + ".";
  }
}
