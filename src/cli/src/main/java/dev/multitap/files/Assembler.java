package dev.multitap.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import dev.multitap.keypad.ErrorCode;
import dev.multitap.keypad.Rejection;
import dev.multitap.presses.Gatherer;
import dev.multitap.presses.Message;
import dev.multitap.presses.Rules;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes rows in their order, and gives them with the presses gathered into messages. */
public final class Assembler implements Feed<Batch> {
  private static final String NOBODY = "";
  private static final int MAX_UNDECIDED = 1000;

  /**
   * Limits the work in one batch. A row weighs 1, but a message whose text has to be inferred is
   * slow to decode, and weighs {@link #INFERRED_WEIGHT}.
   */
  private static final int BATCH_WEIGHT = 2048;

  private static final int INFERRED_WEIGHT = 64;

  /** A closed message waits for stragglers until the input has paused twice for this long. */
  private static final long STRAGGLER_MILLIS = 40;

  private static final long HEAP_FOR_USUAL_MAX_OPEN = 256L << 20;

  private static final Rejection NO_SENDER =
      new Rejection(
          ErrorCode.BAD_ENVELOPE, "The press has no sender, though others have; fill it in.");
  private static final Rejection MERGED =
      new Rejection(
          ErrorCode.AMBIGUOUS_PRESSES,
          "Syslog says that this press was repeated, but not when; turn off its reduction of"
              + " repeated messages.");

  private final ReadSettings settings;
  private final Feed<Batch> input;
  private final Foresight foresight;
  private final Gatherer gatherer;
  private final Remarks remarks;
  private final @Nullable Echoes echoes;
  private final ClockResets clockResets = new ClockResets();
  private final DoubtfulCounts doubtfulCounts = new DoubtfulCounts();
  private final RecentTimes recentTimes = new RecentTimes();
  private final Deque<Row> ready = new ArrayDeque<>();

  /** Skipped rows, which are printed only if the file proves to hold whole messages. */
  private final List<Row.Skipped> undecided = new ArrayList<>();

  private long waitedMillis;
  private long stragglersAwaitedAt;
  private Row.@Nullable Press pressOfLastLine;
  private boolean sawMessage;
  private boolean sawPress;
  private boolean sawSender;
  private boolean inputEnded;
  private @Nullable IOException failure;

  public Assembler(ReadSettings settings, Feed<Batch> input, Foresight foresight) {
    String format = settings.spec().format().name();
    // Most logs record no hang-ups, so their calls stay open to the last row. A larger heap
    // therefore allows more open calls.
    long room = Rules.USUAL_MAX_OPEN * (Runtime.getRuntime().maxMemory() / HEAP_FOR_USUAL_MAX_OPEN);
    int maxOpen = (int) Math.min(Integer.MAX_VALUE, Math.max(Rules.USUAL_MAX_OPEN, room));
    this.settings = settings;
    this.input = input;
    this.foresight = foresight;
    this.gatherer =
        new Gatherer(
            new Rules(settings.spec().timing(), settings::choice, maxOpen, Integer.MAX_VALUE, true),
            recentTimes::areAllAfter);
    this.remarks = new Remarks(settings, ready);
    this.echoes =
        format.equals("asterisk") || format.equals("freeswitch")
            ? new Echoes(format.equals("asterisk"))
            : null;
  }

  @Override
  public @Nullable Batch next() throws IOException {
    while (ready.isEmpty() && !(inputEnded && gatherer.openCount() == 0)) {
      if (failure != null) {
        throw failure;
      } else if (inputEnded) {
        endSome();
      } else {
        pull();
      }
    }
    List<Row> batch = new ArrayList<>();
    for (int weight = 0; weight < BATCH_WEIGHT && !ready.isEmpty(); batch.add(ready.remove())) {
      weight +=
          ready.peek() instanceof Row.Message message
                  && settings.dialectOf(message.about()).infers()
              ? INFERRED_WEIGHT
              : 1;
    }
    return batch.isEmpty() ? null : new Batch.Parsed(batch);
  }

  /** The first messages that have not ended, as they stand. Any thread may ask. */
  public synchronized List<Row.OfKeys> underWay(int atMost) {
    return gatherer.peekAll().limit(atMost).map(PressesFormat::row).toList();
  }

  /** A fault of the input comes after the messages that were whole before it. */
  private void pull() {
    try {
      Batch batch = input.next();
      inputEnded = batch == null;
      addAll(batch == null ? List.of(new Row.EndOfInput()) : batch.rows());
    } catch (IOException e) {
      failure = e;
      endClosed();
    }
  }

  private synchronized void endClosed() {
    gatherer.endClosedNow();
    takeFinished();
  }

  private synchronized void addAll(List<Row> rows) {
    for (Row row : rows) {
      remarks.notice(row);
      Row.Press before = pressOfLastLine;
      if (!liesBetweenLines(row)) {
        pressOfLastLine = row instanceof Row.Press press ? press : null;
      }
      if (before != null && saysRepeated(row)) {
        ready.add(new Row.Fault(before.place().numbered(), MERGED, Row.About.NOTHING));
        gather(new Row.Press(before.source(), before.sender(), before.event().refused(MERGED)));
      }
      if (echoes == null) {
        add(row);
      } else {
        echoes.take(row).forEach(this::add);
      }
    }
  }

  private synchronized void endSome() {
    gatherer.endAll(BATCH_WEIGHT);
    takeFinished();
  }

  private void add(Row row) {
    if (row instanceof Row.Press press) {
      add(press);
    } else if (row instanceof Row.Fault fault) {
      add(fault);
    } else if (row instanceof Row.Skipped skipped) {
      add(skipped);
    } else if (row instanceof Row.Pause pause) {
      listen(pause);
    } else {
      if (row instanceof Row.EndOfFile && settings.spec().isRecording()) {
        endRecording();
      } else if (row instanceof Row.EndOfFile || row instanceof Row.StartOfFile) {
        clockResets.endFile();
      } else if (row instanceof Row.EndOfInput) {
        endClosed();
      }
      sawMessage |= row instanceof Row.Message;
      releaseUndecided();
      ready.add(row);
    }
  }

  /** Each recording has its own clock and its own channels. */
  private void endRecording() {
    gatherer.endAll(Integer.MAX_VALUE);
    takeFinished();
    doubtfulCounts.endRecording();
    waitedMillis = 0;
    stragglersAwaitedAt = 0;
    sawSender = false;
  }

  private void listen(Row.Pause pause) {
    waitedMillis = Math.max(waitedMillis, pause.waitedMillis());
    if (waitedMillis - stragglersAwaitedAt >= STRAGGLER_MILLIS) {
      stragglersAwaitedAt = waitedMillis;
      gatherer.endClosed();
      gatherer.endSilent(waitedMillis, Integer.MAX_VALUE);
      takeFinished();
    }
    ready.add(pause);
  }

  private void add(Row.Press press) {
    sawPress = true;
    releaseUndecided();
    if (press.sender() == null && sawSender) {
      ready.add(new Row.Fault(press.place(), NO_SENDER, Row.About.NOTHING));
      return;
    }
    if (press.sender() != null && !sawSender) {
      sawSender = true;
      gatherer.refuse(
          NOBODY,
          new Rejection(
              ErrorCode.AMBIGUOUS_PRESSES,
              "A press before " + press.place() + " has no sender; fill it in."));
    }
    if (clockResets.startsAgain(press.event().time())) {
      gatherer.endAll(Integer.MAX_VALUE);
    }
    gather(press);
  }

  /**
   * Passes on a refused row. If it may have been a press, its message would be misread without it,
   * so that is refused too, provided that the row's sender can be told.
   */
  private void add(Row.Fault fault) {
    Row.Press loss = fault.loss();
    releaseUndecided();
    boolean amongPresses = sawPress && !sawMessage;
    ready.add(
        amongPresses ? new Row.Fault(fault.place(), fault.rejection(), fault.about()) : fault);
    // A line that is not even JSON, above the first press, is more likely a title than a press.
    boolean likelyPress =
        sawPress || fault.rejection().code() != ErrorCode.BAD_ENVELOPE || fault.format() == null;
    if (loss != null && (loss.sender() != null || (likelyPress && !sawSender))) {
      gather(loss);
    }
  }

  private void add(Row.Skipped row) {
    undecided.add(row);
    if (!row.printed()
        || !settings.spec().mayHoldPresses()
        || sawMessage
        || sawPress
        || undecided.size() > MAX_UNDECIDED) {
      releaseUndecided();
    }
  }

  /**
   * Whether a row is only a marker, and no line of the log. Such rows may come between a press and
   * syslog's "last message repeated", which can even be in the next file.
   */
  private static boolean liesBetweenLines(Row row) {
    return row instanceof Row.Pause
        || row instanceof Row.EndOfFile
        || row instanceof Row.StartOfFile;
  }

  private static boolean saysRepeated(Row row) {
    return row instanceof Row.Skipped line
        && !line.matched()
        && new String(line.source(), ISO_8859_1).contains("last message repeated");
  }

  private void releaseUndecided() {
    if (!undecided.isEmpty()) {
      boolean amongPresses =
          !sawMessage && (sawPress || !settings.spec().format().ends().isEmpty());
      undecided.forEach(
          row ->
              ready.add(amongPresses ? new Row.Skipped(row.source(), row.matched(), false) : row));
      undecided.clear();
    }
  }

  private void gather(Row.Press press) {
    String sender = requireNonNullElse(press.sender(), NOBODY);
    recentTimes.add(press.event());
    if (gatherer.add(sender, press.event(), waitedMillis) == Gatherer.Fate.DROPPED_AS_REPEAT) {
      ready.add(new Row.Repeat(press.place()));
    }
    takeFinished();
    if (foresight.endsMessage(press.event().origin().rowNumber())) {
      gatherer.peek(sender, Integer.MAX_VALUE).stream()
          .map(PressesFormat::row)
          .filter(foresight::claim)
          .forEach(ready::add);
    }
  }

  private void takeFinished() {
    for (Message message : gatherer.takeFinished()) {
      Row.OfKeys row = PressesFormat.row(doubtfulCounts.check(message));
      if (!foresight.wasHandedOn(row)) {
        ready.add(row);
      }
    }
  }
}
