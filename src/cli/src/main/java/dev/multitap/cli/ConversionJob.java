package dev.multitap.cli;

import dev.multitap.batch.Conversion;
import dev.multitap.batch.Converted;
import dev.multitap.batch.Source;
import dev.multitap.batch.Workers;
import dev.multitap.files.Batch;
import dev.multitap.files.Block;
import dev.multitap.files.Feed;
import dev.multitap.files.Row;
import dev.multitap.keypad.Text;
import java.io.IOException;
import java.util.Arrays;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BiConsumer;

/** One run of {@code decode} or {@code encode}, which prints each row with its result. */
final class ConversionJob {
  private final Console console;
  private final Conversion conversion;
  private final BiConsumer<Converted, Page> results;
  private final LongAdder converted = new LongAdder();
  private final LongAdder rejected = new LongAdder();
  private final LongAdder skipped = new LongAdder();
  private byte[] lastHeading = new byte[0];

  /** The printer of results is called on many threads at once. */
  ConversionJob(Console console, Conversion conversion, BiConsumer<Converted, Page> results) {
    this.console = console;
    this.conversion = conversion;
    this.results = results;
  }

  /** Returns the exit code. */
  int run(Source source) throws IOException {
    ProgressDisplay progress = new ProgressDisplay("Reading", true);
    long size = source.size();
    try (Lifetime lifetime = new Lifetime(false);
        Workers workers = new Workers();
        progress) {
      Feed<Batch> messages = source.messages(conversion.settings(), workers);
      lifetime.own(
          () -> source.underWay().stream().map(Printable::line).forEach(console.err::println));
      Feed<Page> pages = workers.map(messages, this::print);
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

  private Page print(Batch batch) {
    Page page = new Page(console);
    if (batch instanceof Batch.Lines lines && lines.lines() instanceof Block block) {
      byte[] texts = conversion.decodeAtOnce(block);
      if (texts != null) {
        converted.add(block.size());
        page.print(Printable.ofFile(texts));
        return page;
      }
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
    boolean printsOtherRows = conversion.kind() == Conversion.Kind.KEYS_TO_TEXT;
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
