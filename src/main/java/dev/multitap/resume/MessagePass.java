package dev.multitap.resume;

import dev.multitap.files.Assembler;
import dev.multitap.files.GatheredKeys;
import dev.multitap.files.LogReader;
import dev.multitap.files.Row;
import java.io.IOException;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import org.apache.commons.io.function.IOConsumer;

/**
 * Reads the messages of some logs, each as soon as its last row has come. For presses that takes a
 * reading ahead, and it keeps the rows that are read but not yet sent few and close together.
 */
final class MessagePass {
  private final LogReader reader;
  private final List<Log> logs;
  private final Predicate<Log> isFinished;
  private final IntPredicate isOld;
  private final Set<Integer> waiting = new HashSet<>();

  /**
   * Sets up a pass.
   *
   * @param isFinished whether a log's last line may be read though it has no end
   * @param isOld whether a row was written more than the idle time ago
   */
  MessagePass(LogReader reader, List<Log> logs, Predicate<Log> isFinished, IntPredicate isOld) {
    this.reader = reader;
    this.logs = logs;
    this.isFinished = isFinished;
    this.isOld = isOld;
  }

  /** The last rows of the messages that were left out, because their senders may go on typing. */
  Set<Integer> waiting() {
    return waiting;
  }

  void run(IOConsumer<Log> beforeEach, Assembler.Sink sink) throws IOException {
    BitSet lastPresses = logs.stream().anyMatch(Log::hasPresses) ? findLastPresses() : new BitSet();
    waiting.clear();
    read(number -> number >= 0 && lastPresses.get(number), beforeEach, sink);
  }

  private BitSet findLastPresses() {
    BitSet lastPresses = new BitSet();
    try {
      read(
          number -> false,
          log -> {},
          (row, numbers) -> {
            if (row instanceof Row.Message message
                && message.format() instanceof GatheredKeys gathered
                && !gathered.message().regrouped()) {
              lastPresses.set(numbers[numbers.length - 1]);
            }
          });
      return lastPresses;
    } catch (IOException e) {
      // The next reading meets the same failure, after it has sent what comes before.
      return lastPresses;
    }
  }

  private void read(IntPredicate isLastPress, IOConsumer<Log> beforeEach, Assembler.Sink sink)
      throws IOException {
    AtomicBoolean atEnd = new AtomicBoolean();
    Assembler assembler =
        new Assembler(
            reader,
            isLastPress,
            (row, numbers) -> {
              if (atEnd.get() && numbers.length > 0 && !isOld.test(numbers[numbers.length - 1])) {
                waiting.add(numbers[numbers.length - 1]);
              } else {
                sink.accept(row, numbers);
              }
            });
    boolean cutShort = false;
    for (Log log : logs) {
      beforeEach.accept(log);
      log.read(isFinished.test(log), assembler::add);
      // The half line may be a press, without which no message can end or go on into the next file.
      cutShort =
          log.hasPresses()
              && log.isUnfinished()
              && !isFinished.test(log)
              && !log.equals(logs.get(logs.size() - 1));
      if (cutShort) {
        break;
      }
    }
    assembler.flush();
    atEnd.set(true);
    if (!cutShort) {
      assembler.finish();
    }
  }
}
