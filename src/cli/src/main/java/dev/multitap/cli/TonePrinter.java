package dev.multitap.cli;

import dev.multitap.files.Feed;
import dev.multitap.files.Row;
import dev.multitap.files.WavWriter;
import dev.multitap.keypad.Dialect;
import dev.multitap.keypad.ErrorCode;
import dev.multitap.keypad.Rejection;
import dev.multitap.keypad.Result;
import dev.multitap.keypad.Text;
import dev.multitap.presses.Timing;
import dev.multitap.text.Quotes;
import dev.multitap.tones.Dtmf;
import java.io.IOException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Writes texts as one recording, with a silence after each that ends its message. */
final class TonePrinter {
  private final Dialect dialect;
  private final WavWriter wav = new WavWriter();

  TonePrinter(Dialect dialect) {
    this.dialect = dialect;
  }

  /** Returns the exit code. Nothing is written if a text is refused. */
  int run(Feed<Row> texts, Console console) throws IOException {
    for (Row row; (row = texts.next()) != null; ) {
      Rejection fault =
          row instanceof Row.Message text
              ? add(dialect.encodeAsKeyLog(text.keys()))
              : row instanceof Row.Fault refused ? refused.rejection() : null;
      if (fault != null) {
        console.note(((Row.OfKeys) row).place().describe(fault));
        return ExitCode.REJECTED;
      }
    }
    wav.write(console.out);
    return ExitCode.SUCCESS;
  }

  private @Nullable Rejection add(Result log) throws IOException {
    if (log instanceof Rejection rejection) {
      return rejection;
    }
    long last = wav.isEmpty() ? 0 : -Timing.USUAL.idleOf(dialect).plusSeconds(1).toMillis();
    for (String event : ((Text) log).text().lines().toList()) {
      int comma = event.indexOf(',');
      long time = Long.parseLong(event.substring(0, comma));
      String key = event.substring(comma + 1).toUpperCase(Locale.ROOT);
      if (!Dtmf.KEYS.contains(key)) {
        return new Rejection(ErrorCode.BAD_CHARACTER, Quotes.of(key) + " has no tone; remove it.");
      }
      wav.add(time - last, key.charAt(0));
      last = time;
    }
    return null;
  }
}
