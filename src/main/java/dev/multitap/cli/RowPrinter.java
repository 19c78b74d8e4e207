package dev.multitap.cli;

import dev.multitap.batch.Conversion;
import dev.multitap.batch.Converted;
import dev.multitap.files.Row;
import dev.multitap.keypad.Rejection;
import java.io.IOException;
import java.util.Arrays;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BiConsumer;

/** Runs a conversion, and prints each row with its result. */
final class RowPrinter {
  private final Console console;
  private final boolean printsOtherRows;
  private final BiConsumer<Converted, Page> results;
  private final LongAdder skipped = new LongAdder();
  private byte[] lastHeading = new byte[0];

  /** The printer of results is called on many threads at once. */
  RowPrinter(Console console, boolean printsOtherRows, BiConsumer<Converted, Page> results) {
    this.console = console;
    this.printsOtherRows = printsOtherRows;
    this.results = results;
  }

  /** The row with its text goes to standard output, and a rejection to standard error too. */
  static void print(Converted row, Page page) {
    printWithoutNote(row, page);
    if (row.result() instanceof Rejection rejection) {
      page.note(row.place().describe(rejection));
    }
  }

  static void printWithoutNote(Converted row, Page page) {
    byte[] line = row.inRow().with(row.result());
    if (line != null) {
      page.print(Printable.ofFile(line));
    }
  }

  /** Returns the exit code. */
  int run(Conversion conversion) throws IOException {
    ProgressDisplay progress = new ProgressDisplay("Reading", true);
    try (Lifetime lifetime = new Lifetime(false);
        progress) {
      lifetime.own(
          () ->
              conversion
                  .underWay()
                  .forEach(sentence -> console.err.println(Printable.line(sentence))));
      conversion.run(this::newOutput, progress);
    }
    if (skipped.sum() > 0
        || (progress.tookLong() && conversion.converted() + conversion.rejected() > 1)) {
      console.note(
          "Converted: "
              + conversion.converted()
              + ". Rejected: "
              + conversion.rejected()
              + "."
              + (skipped.sum() > 0 ? " Rows skipped: " + skipped + "." : ""));
    }
    return conversion.rejected() == 0 ? ExitCode.SUCCESS : ExitCode.REJECTED;
  }

  private Conversion.Output newOutput() {
    Page page = new Page(console);
    return new Conversion.Output(
        row -> results.accept(row, page), row -> printOther(row, page), page::write);
  }

  private void printOther(Row row, Page page) {
    if (row instanceof Row.Remark remark) {
      page.note(remark.sentence());
    } else if (row instanceof Row.Heading heading && printsOtherRows) {
      page.inOrder(() -> printIfNew(heading.line()));
    } else if (row instanceof Row.Skipped other) {
      skipped.add(other.matched() ? 1 : 0);
      if (other.printed() && printsOtherRows) {
        page.print(Printable.ofFile(other.source()));
      }
    }
  }

  /** Several files with the same columns make one table. */
  private void printIfNew(byte[] heading) {
    if (!Arrays.equals(heading, lastHeading)) {
      lastHeading = heading;
      console.print(Printable.ofFile(heading));
    }
  }
}
