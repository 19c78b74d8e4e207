package dev.multitap.batch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.multitap.files.Assembler;
import dev.multitap.files.Batch;
import dev.multitap.files.LogFile;
import dev.multitap.files.LogReader;
import dev.multitap.files.Place;
import dev.multitap.files.Row;
import dev.multitap.text.Quotes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The messages of a source, in batches and in order. Rows are parsed on all cores and assembled on
 * one. A pipe that falls silent brings no row to end its messages, so there a timer does.
 */
final class MessageStream {
  private static final long TICK_MILLIS = 100;
  private static final int MAX_NAMED = 100;

  /** A batch has this many exact messages, or few that are inferred. */
  private static final int BATCH_WEIGHT = 2048;

  private static final int INFERRED_WEIGHT = 64;

  private final Source source;
  private final LogReader reader;
  private final List<LogFile> pipes;
  private final Assembler assembler;
  private List<Row> assembled = new ArrayList<>();
  private volatile @Nullable RuntimeException timerFailure;

  MessageStream(Source source, LogReader reader) {
    this.source = source;
    this.reader = reader;
    this.pipes = source.files().stream().filter(file -> file.regularFile() == null).toList();
    this.assembler = new Assembler(reader, number -> false, (row, numbers) -> assembled.add(row));
  }

  /** The sink is called for one batch at a time, but on any thread. */
  void read(Consumer<Batch> sink) throws IOException {
    if (reader.spec().isBare()) {
      for (LogFile file : source.files()) {
        if (source.isWords()) {
          reader.readWhole(file, sink);
        } else {
          reader.read(file, sink);
        }
      }
      return;
    }
    ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    try (Workers parsers = new Workers()) {
      try {
        if (!pipes.isEmpty() && reader.spec().mayHoldPresses()) {
          startTimer(timer, () -> parsers.submit(step(Batch.of(List.of()), sink)));
        }
        for (LogFile file : source.files()) {
          reader.read(file, batch -> parsers.submit(step(batch, sink)));
        }
      } finally {
        timer.shutdown();
      }
      parsers.submit(() -> () -> handOn(assemble(assembler::finish), sink));
    }
  }

  /** One sentence for each of the first messages that are under way. Any thread may ask. */
  synchronized List<String> underWay() {
    List<Row> rows = assembler.underWay().toList();
    Stream<String> more =
        rows.size() > MAX_NAMED
            ? Stream.of("And " + (rows.size() - MAX_NAMED) + " more were under way.")
            : Stream.empty();
    return Stream.concat(rows.stream().limit(MAX_NAMED).map(MessageStream::describe), more)
        .toList();
  }

  private static String describe(Row row) {
    Row.Message message = row instanceof Row.Message whole ? whole : null;
    Place place = message == null ? ((Row.Fault) row).place() : message.place();
    String sender = (message == null ? ((Row.Fault) row).about() : message.about()).sender();
    return place
        + ": stopped while "
        + (sender == null ? "a message" : "a message of " + Quotes.of(sender))
        + " was under way"
        + (message == null
            ? "."
            : "; its presses so far were " + Quotes.of(new String(message.keys(), UTF_8)) + ".");
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The task keeps its own failure.
  private void startTimer(ScheduledExecutorService timer, Runnable tick) {
    timer.scheduleWithFixedDelay(
        () -> {
          try {
            tick.run();
          } catch (RuntimeException e) {
            timerFailure = e;
          }
        },
        TICK_MILLIS,
        TICK_MILLIS,
        TimeUnit.MILLISECONDS);
  }

  /**
   * Only time spent waiting for a pipe is silence, so a slow reader or a slow consumer cuts
   * nothing.
   */
  private Supplier<Runnable> step(Batch batch, Consumer<Batch> sink) {
    RuntimeException failure = timerFailure;
    if (failure != null) {
      throw failure;
    }
    long listened = pipes.stream().mapToLong(LogFile::waitedMillis).sum();
    return () -> {
      List<Row> rows = batch.rows().get();
      return () ->
          handOn(
              assemble(
                  () -> {
                    assembler.listen(listened);
                    rows.forEach(row -> assembler.add(row, Assembler.UNNUMBERED));
                  }),
              sink);
    };
  }

  private synchronized List<Row> assemble(Runnable action) {
    assembled = new ArrayList<>();
    action.run();
    return assembled;
  }

  private void handOn(List<Row> rows, Consumer<Batch> sink) {
    int start = 0;
    int weight = 0;
    for (int end = 1; end <= rows.size(); end++) {
      weight +=
          rows.get(end - 1) instanceof Row.Message message
                  && reader.dialectOf(message.about()).infers()
              ? INFERRED_WEIGHT
              : 1;
      if (weight >= BATCH_WEIGHT || end == rows.size()) {
        sink.accept(Batch.of(rows.subList(start, end)));
        start = end;
        weight = 0;
      }
    }
  }
}
