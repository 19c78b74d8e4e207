package dev.multitap.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.multitap.batch.Converted;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The output of one batch, made on any thread and kept until it is that batch's turn. */
final class Page {
  private record Step(int offset, Runnable action) {}

  private final Console console;
  private final List<Step> steps = new ArrayList<>();
  private byte[] bytes = new byte[0];
  private int length;

  Page(Console console) {
    this.console = console;
  }

  /** The row with its result, if it is printed again. */
  void print(Converted row) {
    byte[] line = row.printed();
    if (line != null) {
      print(Printable.ofFile(line));
    }
  }

  void print(String line) {
    print(line.getBytes(UTF_8));
  }

  void print(byte[] line) {
    if (length + line.length >= bytes.length) {
      bytes = Arrays.copyOf(bytes, 2 * length + line.length + 1);
    }
    System.arraycopy(line, 0, bytes, length, line.length);
    length += line.length;
    bytes[length++] = '\n';
  }

  /** A line for standard error. */
  void note(String line) {
    inOrder(() -> console.note(line));
  }

  /** Runs an action once all the output before it has been written, and none after it. */
  void inOrder(Runnable action) {
    steps.add(new Step(length, action));
  }

  void write() {
    int written = 0;
    for (Step step : steps) {
      console.printLines(bytes, written, step.offset - written);
      written = step.offset;
      step.action.run();
    }
    console.printLines(bytes, written, length - written);
    console.flush();
  }
}
