package dev.multitap.cli;

import dev.multitap.keypad.Dialect;
import dev.multitap.keypad.Rejection;
import dev.multitap.keypad.Result;
import dev.multitap.keypad.Text;
import dev.multitap.pipeline.Settings;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;

/** Runs each message of an input through a function, for {@code decode} and {@code encode}. */
record Conversion(Console console, InputOptions input, Settings settings, Dialect dialect) {
  /** Hears each message's result, with the number of lines that came before the message. */
  @FunctionalInterface
  interface Listener {
    void accept(Result result, String file, long linesBefore);
  }

  /** Returns the exit code. */
  int run(List<String> words, Function<byte[], Result> convert, Listener listener)
      throws IOException {
    long converted = 0;
    long rejected = 0;
    long size = input.size();
    ProgressDisplay bar = new ProgressDisplay("Reading", true);
    try (bar;
        Messages messages =
            input.open(words, dialect.readsWholeDocument(), settings.maxMessageBytes(), console)) {
      for (byte[] message = messages.next(); message != null; message = messages.next()) {
        Result result = convert.apply(message);
        if (result instanceof Rejection rejection) {
          result = input.explain(rejection, message);
          rejected++;
        } else {
          converted++;
        }
        listener.accept(result, messages.name(), messages.line() - 1);
        bar.update(messages.bytesRead(), size);
      }
    }
    if (bar.tookLong() && converted + rejected > 1) {
      console.note("Converted: " + converted + ". Rejected: " + rejected + ".");
    }
    return rejected == 0 ? ExitCode.SUCCESS : ExitCode.REJECTED;
  }

  /** A text goes to standard output, and a rejection to standard error. */
  void print(Result result, String file, long linesBefore) {
    if (result instanceof Text text) {
      console.print(text.utf8());
    } else if (result instanceof Rejection rejection) {
      console.note(file, linesBefore, rejection);
    }
  }
}
