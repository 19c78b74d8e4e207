package dev.multitap.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import dev.multitap.keypad.ErrorCode;
import dev.multitap.keypad.Rejection;
import dev.multitap.presses.Event;
import dev.multitap.presses.Gathered;
import dev.multitap.presses.Gatherer;
import dev.multitap.presses.Rules;
import dev.multitap.presses.SessionStore;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Takes the rows of some files in their order, and hands them on with the presses gathered into
 * messages. Not safe to share between threads.
 */
public final class Assembler {
  /** Hears a row, and the numbers of the rows that it was made of. */
  @FunctionalInterface
  public interface Sink {
    void accept(Row row, int... sequences);
  }

  /** The number of a row that the caller does not follow. */
  public static final int UNNUMBERED = -1;

  private static final String NOBODY = "";
  private static final int MAX_UNDECIDED = 1000;
  private static final Row REPEAT = new Row.Skipped(new byte[0], false, false);
  private static final Rejection NO_SENDER =
      new Rejection(
          ErrorCode.BAD_ENVELOPE, "The press has no sender, though others have; fill it in.");
  private static final Rejection MERGED =
      new Rejection(
          ErrorCode.BAD_SYNTAX,
          "Syslog says that this press was repeated, but not when; turn off its reduction of"
              + " repeated messages.");

  private final FileSpec spec;
  private final Sink sink;
  private final IntPredicate isLastPress;
  private final Gatherer gatherer;
  private final Remarks remarks;
  private final @Nullable AsteriskEchoes echoes;

  /** The last presses of the messages that were handed on before they had ended. */
  private final Set<Integer> handedOn = new HashSet<>();

  /** Skipped rows, which are printed only if the file proves to hold whole messages. */
  private final List<Row.Skipped> undecided = new ArrayList<>();

  private final Stopwatch stopwatch = new Stopwatch();
  private long listeningMillis;
  private @Nullable Numbered previous;
  private boolean sawMessage;
  private boolean sawPress;
  private boolean sawSender;

  /**
   * A caller who has read ahead can say which presses are last, and gets each message right then.
   */
  public Assembler(LogReader reader, IntPredicate isLastPress, Sink sink) {
    this.spec = reader.spec();
    this.sink = sink;
    this.isLastPress = isLastPress;
    this.gatherer =
        new Gatherer(
            new Rules(
                spec.idle().toMillis(), reader::choice, Rules.USUAL_MAX_OPEN, Integer.MAX_VALUE),
            SessionStore.inMemory(),
            this::ended);
    this.remarks = new Remarks(reader, sink::accept);
    this.echoes =
        spec.format().name().equals("asterisk")
            ? new AsteriskEchoes(this::gather, echo -> sink.accept(REPEAT, echo.sequence()))
            : null;
  }

  public void add(Row row, int sequence) {
    Numbered before = previous;
    previous = null;
    remarks.notice(row);
    if (row instanceof Row.Press press) {
      add(new Numbered(press.place(), press.source(), press.event(), sequence));
    } else if (row instanceof Row.Fault fault) {
      add(fault, sequence);
    } else if (row instanceof Row.Skipped skipped) {
      add(skipped, before);
    } else if (row instanceof Row.EndOfFile) {
      stopwatch.endFile();
      releaseUndecided();
    } else if (!(row instanceof Row.Unfinished)) {
      sawMessage |= row instanceof Row.Message;
      releaseUndecided();
      sink.accept(row, sequence);
    }
  }

  /** Ends what has been silent. The time is how long the reader has waited for input, in all. */
  public void listen(long millis) {
    listeningMillis = millis;
    if (echoes != null) {
      echoes.releaseBy(millis);
    }
    gatherer.endSilent(millis, Integer.MAX_VALUE);
  }

  /** Hands on what is held back, but leaves the open messages open. */
  public void flush() {
    if (echoes != null) {
      echoes.releaseBy(Long.MAX_VALUE);
    }
  }

  /** Ends every message, as at the end of the input. */
  public void finish() {
    flush();
    gatherer.endAll();
  }

  /** The messages that have not ended, as they stand. */
  public Stream<Row> underWay() {
    return gatherer.peekAll().map(GatheredKeys::row);
  }

  private void add(Numbered press) {
    Event event = press.event();
    sawPress = true;
    releaseUndecided();
    if (event.sender() == null && sawSender) {
      sink.accept(new Row.Fault(press.place(), NO_SENDER, Row.About.NOTHING), press.sequence());
      return;
    }
    if (event.sender() != null && !sawSender) {
      sawSender = true;
      gatherer.refuse(
          NOBODY,
          new Rejection(
              ErrorCode.BAD_SYNTAX, "A press before " + press + " has no sender; fill it in."));
    }
    if (stopwatch.startsAgain(event.time())) {
      finish();
    }
    previous = press;
    if (echoes == null) {
      gather(press);
    } else {
      echoes.add(press, listeningMillis);
    }
  }

  /** A message that lacks a press would be misread, so it is refused too, if it is known. */
  private void add(Row.Fault fault, int sequence) {
    Event event = fault.event();
    boolean amongPresses = sawPress && !sawMessage;
    releaseUndecided();
    sink.accept(
        amongPresses ? new Row.Fault(fault.place(), fault.rejection(), fault.about()) : fault,
        sequence);
    // A line that is not even JSON, above the first press, is more likely a title than a press.
    boolean likelyPress =
        sawPress || fault.rejection().code() != ErrorCode.BAD_ENVELOPE || fault.format() == null;
    if (event != null && (event.sender() != null || (likelyPress && !sawSender))) {
      gather(new Numbered(fault.place(), fault.source(), event, UNNUMBERED));
    }
  }

  private void add(Row.Skipped row, @Nullable Numbered before) {
    if (before != null
        && !row.matched()
        && new String(row.source(), ISO_8859_1).contains("last message repeated")) {
      sink.accept(new Row.Fault(before.place(), MERGED, Row.About.NOTHING));
      gather(
          new Numbered(before.place(), row.source(), before.event().refused(MERGED), UNNUMBERED));
    }
    if (echoes != null) {
      echoes.addOther(row.source());
    }
    undecided.add(row);
    if (!row.printed()
        || !spec.mayHoldPresses()
        || sawMessage
        || sawPress
        || undecided.size() > MAX_UNDECIDED) {
      releaseUndecided();
    }
  }

  private void releaseUndecided() {
    if (!undecided.isEmpty()) {
      boolean amongPresses = !sawMessage && (sawPress || !spec.format().ends().isEmpty());
      undecided.forEach(
          row ->
              sink.accept(
                  amongPresses ? new Row.Skipped(row.source(), row.matched(), false) : row));
      undecided.clear();
    }
  }

  private void gather(Numbered row) {
    String name = requireNonNullElse(row.event().sender(), NOBODY);
    if (!gatherer.add(name, row.event(), row, listeningMillis)) {
      sink.accept(REPEAT, row.sequence());
    } else if (isLastPress.test(row.sequence())) {
      gatherer
          .peek(name)
          .filter(message -> lastOf(message) == row.sequence())
          .ifPresent(
              message -> {
                ended(message);
                handedOn.add(row.sequence());
              });
    }
  }

  private void ended(Gathered message) {
    if (!handedOn.remove(lastOf(message))) {
      sink.accept(GatheredKeys.row(message), message.sequences());
    }
  }

  private static int lastOf(Gathered message) {
    return message.sequences()[message.sequences().length - 1];
  }
}
