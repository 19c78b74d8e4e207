package dev.multitap.batch;

import dev.multitap.files.Assembler;
import dev.multitap.files.Batch;
import dev.multitap.files.Feed;
import dev.multitap.files.Foresight;
import dev.multitap.files.LogReader;
import dev.multitap.files.Meter;
import dev.multitap.files.Row;
import dev.multitap.text.Quotes;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The way from some files to their messages, which a printer or a producer then takes. */
public final class Messages implements Feed<Batch> {
  private static final int MAX_NAMED = 100;

  private final Feed<Batch> messages;

  public Messages(Source source, LogReader reader, Workers workers) {
    Feed<Batch> lines = source.read(reader);
    if (reader.spec().isBare()) {
      // Each line is a message, and is parsed by whoever takes it.
      messages = lines;
    } else {
      // A recording tells the time itself.
      Meter clock = reader.spec().isRecording() ? new Meter() : source.meter();
      Feed<List<Row>> rows = workers.map(withPauses(lines, clock), Batch::rows, () -> pause(clock));
      messages = new Assembler(reader, rows, Foresight.NONE);
    }
  }

  @Override
  public @Nullable Batch next() throws IOException {
    return messages.next();
  }

  /**
   * A sentence for each of the first messages that a signal would cut off. Any thread may ask.
   * Their keys may be secrets, and are left out.
   */
  public List<String> underWay() {
    List<Row.OfKeys> rows =
        messages instanceof Assembler open ? open.underWay(MAX_NAMED + 1) : List.of();
    Stream<String> more =
        rows.size() > MAX_NAMED ? Stream.of("And more were under way.") : Stream.empty();
    return Stream.concat(rows.stream().limit(MAX_NAMED).map(Messages::describe), more).toList();
  }

  private static String describe(Row.OfKeys row) {
    String sender = row.about().sender();
    return row.place()
        + ": stopped while "
        + (sender == null ? "a message" : "a message of " + Quotes.of(sender))
        + " was under way.";
  }

  /** Puts before each batch of a pipe how long it was waited for, since a busy one never idles. */
  private static Feed<Batch> withPauses(Feed<Batch> lines, Meter clock) {
    Deque<Batch> ready = new ArrayDeque<>();
    return () -> {
      Batch batch = ready.isEmpty() ? lines.next() : null;
      if (batch != null) {
        Optional.ofNullable(pause(clock)).map(Batch.Parsed::new).ifPresent(ready::add);
        ready.add(batch);
      }
      return ready.poll();
    };
  }

  /** Only time spent waiting for a pipe is silence, so a slow reader or consumer cuts nothing. */
  private static @Nullable List<Row> pause(Meter clock) {
    long waited = clock.waitedMillis();
    return waited == 0 ? null : List.of(new Row.Pause(waited));
  }
}
