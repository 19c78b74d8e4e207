package dev.multitap.cli;

import dev.multitap.batch.Conversion;
import dev.multitap.batch.Converted;
import dev.multitap.batch.Messages;
import dev.multitap.batch.Source;
import dev.multitap.batch.Workers;
import dev.multitap.files.Batch;
import dev.multitap.files.Feed;
import dev.multitap.files.Row;
import dev.multitap.keypad.Rejection;
import dev.multitap.keypad.Text;
import java.io.IOException;
import java.util.Arrays;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BiConsumer;

/** Runs a conversion, and prints each row with its result. */
final class RowPrinter {
  private final Console console;
  private final boolean printsOtherRows;
  private final BiConsumer<Converted, Page> results;
  private final LongAdder converted = new LongAdder();
  private final LongAdder rejected = new LongAdder();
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
    byte[] line = row.printed();
    if (line != null) {
      page.print(Printable.ofFile(line));
    }
  }

  /** Returns the exit code. */
  int run(Conversion conversion) throws IOException {
    ProgressDisplay progress = new ProgressDisplay("Reading", true);
    Source source = conversion.source();
    long size = source.size();
    try (Lifetime lifetime = new Lifetime(false);
        Workers workers = new Workers();
        progress) {
      Messages messages = new Messages(source, conversion.reader(), workers);
      lifetime.own(
          () ->
              messages
                  .underWay()
                  .forEach(sentence -> console.err.println(Printable.line(sentence))));
      Feed<Page> pages = workers.map(messages, batch -> print(batch, conversion));
      for (Page page; (page = pages.next()) != null; progress.update(source.bytesRead(), size)) {
        page.write();
      }
    }
    if (skipped.sum() > 0 || (progress.tookLong() && converted.sum() + rejected.sum() > 1)) {
      console.note(
          "Converted: "
              + converted
              + ". Rejected: "
              + rejected
              + "."
              + (skipped.sum() > 0 ? " Rows skipped: " + skipped + "." : ""));
    }
    return rejected.sum() == 0 ? ExitCode.SUCCESS : ExitCode.REJECTED;
  }

  private Page print(Batch batch, Conversion conversion) {
    Page page = new Page(console);
    Converted block = conversion.convertAtOnce(batch);
    if (block != null) {
      converted.add(((Batch.Lines) batch).lines().size());
      results.accept(block, page);
      return page;
    }
    for (Row row : batch.rows()) {
      if (row instanceof Row.OfKeys keys) {
        Converted result = conversion.convert(keys);
        (result.result() instanceof Text ? converted : rejected).increment();
        results.accept(result, page);
      } else {
        printOther(row, page);
      }
    }
    return page;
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
